package dev.postern.sandbox.seccomp;

import dev.postern.sandbox.SandboxUnavailableException;

/** The processors that there is a seccomp filter for. */
public enum Architecture {
    X86_64("linux/amd64", 0xc000003e, 1, 317, 56, 41),
    AARCH64("linux/arm64", 0xc00000b7, 2, 277, 220, 198);

    public final String platform;
    /** The kernel's {@code AUDIT_ARCH_} constant. */
    final int auditId;
    /** Its column in {@code syscalls.txt}. */
    final int column;
    /** The number of the call that installs a filter. */
    public final int seccompCall;
    /** The number of {@code clone}. */
    public final int cloneCall;
    /** The number of {@code socket}. */
    public final int socketCall;

    Architecture(String platform, int auditId, int column, int seccompCall, int cloneCall, int socketCall) {
        this.platform = platform;
        this.auditId = auditId;
        this.column = column;
        this.seccompCall = seccompCall;
        this.cloneCall = cloneCall;
        this.socketCall = socketCall;
    }

    public static Architecture ofThisMachine() {
        String machine = System.getProperty("os.name") + " on " + System.getProperty("os.arch");
        return switch (machine) {
            case "Linux on amd64" -> X86_64;
            case "Linux on aarch64" -> AARCH64;
            default ->
                throw new SandboxUnavailableException("the sandbox needs Linux on x86-64 or aarch64, and this is "
                        + machine + "; use a Linux virtual machine");
        };
    }
}
