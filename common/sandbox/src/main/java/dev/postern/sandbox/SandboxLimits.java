package dev.postern.sandbox;

/**
 * What one attempt may use, over all its processes.
 *
 * @param processes threads count too
 * @param openFiles for each process
 */
public record SandboxLimits(int memoryMib, int tmpMib, int processes, int openFiles) {
    /** Address space for a program behind the relay. V8 and Go reserve it and never touch it, such as ten gigabytes for each WebAssembly module. */
    public static final int RESERVED_MIB = 48 << 10;

    public static final SandboxLimits DEFAULT = new SandboxLimits(512, 256, 64, 1024);

    public SandboxLimits {
        if (memoryMib < 64 || tmpMib < 1 || processes < 4 || openFiles < 32) {
            throw new IllegalArgumentException(
                    "a sandbox needs at least 64 MiB of memory, 1 MiB of /tmp, 4 processes and 32 open files");
        }
    }
}
