package dev.postern.sandbox.bubblewrap;

import static org.assertj.core.api.Assertions.assertThat;

import dev.postern.sandbox.Sandbox;
import dev.postern.sandbox.SandboxContract;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What both ways to start under bubblewrap must do beyond that. */
abstract class NamespaceContract extends SandboxContract {
    @TempDir
    static Path workDirectory;

    /** Each subclass opens it in its own way. */
    static Sandbox sandbox;

    @AfterAll
    static void close() {
        if (sandbox != null) {
            sandbox.close();
            sandbox = null;
            assertThat(workDirectory).isEmptyDirectory();
        }
    }

    @Override
    protected Sandbox sandbox() {
        return sandbox;
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            socket.socketpair()                                           | done
            socket.socket(socket.AF_UNIX)                                 | EPERM
            mmap.mmap(-1, 4096, mmap.MAP_PRIVATE)                         | done
            mmap.mmap(-1, 4096, mmap.MAP_SHARED)                          | EPERM
            open('/dev/zero')                                             | ENOENT
            import fcntl; fcntl.fcntl(os.pipe()[0], fcntl.F_GETFL)        | done
            import fcntl; fcntl.fcntl(os.pipe()[0], 1031, 2**20)          | EPERM
            a, b = socket.socketpair(); socket.send_fds(a, [b'x'], [0])   | ENOSYS
            """)
    void filter_refusesCallsByTheirArguments(String statement, String expected) throws Exception {
        assertThat(outcome(statement)).isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            unshare(0x10000000)                                           | ENOSYS
            clone(libc.abs, ctypes.byref(stack, 65536), 0x10000011, None) | EPERM
            memfd_create(stack, 0)                                        | ENOSYS
            shmget(0, 4096, 0o600)                                        | ENOSYS
            ptrace(0, 0, 0, 0)                                            | ENOSYS
            """)
    void filter_refusesNamespacesAndUncountedMemory(String call, String expected) throws Exception {
        assertThat(run("""
                libc, stack = ctypes.CDLL(None, use_errno=True), ctypes.create_string_buffer(65536)
                print(libc.%s, errno.errorcode[ctypes.get_errno()])
                """.formatted(call))).isEqualTo("-1 " + expected);
    }

    @Test
    void root_holdsNoHostProgramsSettingsOrProc() throws Exception {
        assertThat(
                        run(
                                "print(os.listdir('/usr/bin'), [p for p in ('/etc', '/proc', '/sys', '/var', '/bin') if os.path.exists(p)])"))
                .isEqualTo("['python3'] []");
    }

    @Test
    void memory_sharedAfterFork_countsOnce() throws Exception {
        assertThat(
                        run(
                                "held = b'x' * (200 << 20)\nif os.fork() and os.fork() and os.fork(): time.sleep(.5); print('kept')\nelse: signal.pause()"))
                .isEqualTo("kept");
    }

    @Test
    void memory_ofProcessesWhoseFirstThreadEnded_counts() throws Exception {
        assertEndedForMemory("""
                def hold():
                    time.sleep(.2)
                    held = b'x' * (200 << 20)
                    time.sleep(600)
                os.fork(); os.fork()
                threading.Thread(target=hold).start()
                ctypes.CDLL(None).pthread_exit(0)
                """);
    }

    @Test
    void memory_inSocketBuffers_counts() throws Exception {
        assertEndedForMemory("os.fork(); os.fork(); held = [socket.socketpair() for _ in range(400)]; signal.pause()");
    }

    @Test
    void memory_inEmptyFiles_counts() throws Exception {
        assertEndedForMemory("held = b'x' * (460 << 20); [os.mkdir(str(i)) for i in range(60_000)]; signal.pause()");
    }

    @Test
    void memory_inEmptyFilesMadeAfterAWait_counts() throws Exception {
        assertEndedForMemory(
                "held = b'x' * (460 << 20); time.sleep(3); [os.mkdir(str(i)) for i in range(60_000)]; signal.pause()");
    }
}
