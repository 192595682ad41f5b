package dev.postern.sandbox;

import static dev.postern.sandbox.Scripts.ARCHIVE;
import static dev.postern.sandbox.Scripts.PATIENCE;
import static dev.postern.sandbox.Scripts.firstLine;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.postern.spec.artifact.DigestMismatchException;
import dev.postern.spec.artifact.Layout;
import dev.postern.spec.artifact.PackageArchive;
import dev.postern.spec.artifact.RootArchive;
import dev.postern.spec.value.Digest;
import dev.postern.spec.value.TeamId;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.SocketTimeoutException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What every {@link Sandbox} with {@link SandboxLimits#DEFAULT} must do. */
@Timeout(value = 180, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
public abstract class SandboxContract {
    private static final String FORK_500 = """
            children = 0
            try:
                while children < 500:
                    if os.fork() == 0:
                        signal.pause()
                    children += 1
            except BlockingIOError:
                pass
            print(children)
            """;

    protected abstract Sandbox sandbox();

    protected SandboxProcess start(String script) throws IOException {
        return Scripts.start(sandbox(), script);
    }

    protected String run(String script) throws Exception {
        return Scripts.output(start(script));
    }

    /** {@code done}, or the name of the errno that the statement failed with. */
    protected String outcome(String statement) throws Exception {
        return run(
                "try:\n  " + statement + "\n  print('done')\nexcept OSError as e:\n  print(errno.errorcode[e.errno])");
    }

    @Test
    void startAction_runsLauncherOverStdinAndStdout() throws Exception {
        try (Workload workload = sandbox().prepare(Scripts.spec(sandbox()));
                SandboxProcess process = workload.startAction("count-notes")) {
            process.stdin().write("olá\n".getBytes(UTF_8));
            process.stdin().flush();

            assertThat(firstLine(process)).isEqualTo("count-notes olá");
            assertThat(process.waitFor(PATIENCE)).hasValue(0);
            assertThat(process.stderr()).isEmpty();
        }
    }

    @Test
    void start_givesOnlyTheSpecifiedIdentityEnvironmentAndDescriptors() throws Exception {
        assertThat(run("""
                print(os.getuid(), os.getgid(), os.getcwd(), os.listdir())
                print(*sorted(f'{name}={value}' for name, value in os.environ.items()))
                print([fd for fd in range(1024) if os.path.exists(fd)])
                capabilities = (ctypes.c_uint32 * 6)()
                print(ctypes.CDLL(None).capget((ctypes.c_uint32 * 2)(0x20080522, 0), capabilities), sum(capabilities))
                """).lines())
                .containsExactly(
                        "10001 10001 /tmp []",
                        "PYTHONDONTWRITEBYTECODE=1 PYTHONUNBUFFERED=1 SHIMPZ_ASSISTANT_ID=notes SHIMPZ_TEAM_ID=blue",
                        "[0, 1, 2]",
                        "0 0");
    }

    @Test
    void standardLibrary_works() throws Exception {
        assertThat(run("""
                import asyncio, decimal, hashlib, secrets, shutil, sqlite3, ssl, subprocess, tempfile, uuid, zlib
                async def main():
                    barrier = threading.Barrier(4)
                    await asyncio.gather(*(asyncio.to_thread(barrier.wait) for _ in range(4)))
                asyncio.run(main())
                with tempfile.TemporaryDirectory() as directory:
                    shutil.copy2('/opt/shimpz/note.txt', directory)
                    sqlite3.connect(directory + '/db').execute('create table notes (id)').connection.close()
                ctypes.CDLL('libstdc++.so.6')
                assert uuid.uuid4() != uuid.uuid4() and hashlib.pbkdf2_hmac('sha256', b'a', b'b', 1)
                print(subprocess.check_output([sys.executable, '-c', 'print(6 * 7)'], text=True))
                """)).isEqualTo("42");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            open('/opt/shimpz/note.txt').close()                       | done
            os.chmod('/opt/shimpz/note.txt', 0o666)                    | EROFS
            os.mkdir('/opt/shimpz/new')                                | EROFS
            os.mkdir('/usr/local/bin/new')                             | EROFS
            os.mkdir(os.path.dirname(os.__file__) + '/new')            | EROFS
            os.mkdir('/new')                                           | EROFS
            os.mkdir('/tmp/new')                                       | done
            [open(f'/tmp/{i}', 'wb', 0).write(bytes(2**20)) for i in range(200)] | done
            [open(f'/tmp/{i}', 'wb', 0).write(bytes(2**20)) for i in range(300)] | ENOSPC
            [os.dup(0) for _ in range(1000)]                           | done
            [os.dup(0) for _ in range(1030)]                           | EMFILE
            """)
    void files_areReadOnlyOutsideABoundedTmp(String statement, String expected) throws Exception {
        assertThat(outcome(statement)).isEqualTo(expected);
    }

    @Test
    void network_isAbsent() throws Exception {
        try (ServerSocket server = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            assertThat(outcome("socket.socket().connect(('127.0.0.1', %d))".formatted(server.getLocalPort())))
                    .isEqualTo("EPERM");

            server.setSoTimeout(1);
            assertThatThrownBy(server::accept).isInstanceOf(SocketTimeoutException.class);
        }
    }

    @Test
    void hostFiles_areAbsent(@TempDir Path directory) throws Exception {
        Path secret = Files.writeString(directory.resolve("keys.json"), "canary");

        assertThat(outcome("open('%s')".formatted(secret))).isEqualTo("ENOENT");
        assertThat(
                        run(
                                "import site; print([os.listdir(d) for d in site.getsitepackages() if os.path.isdir(d) and os.listdir(d)])"))
                .isEqualTo("[]");
    }

    @Test
    void tmp_isHiddenFromNeighbourAndSuccessor() throws Exception {
        try (SandboxProcess writer = start("os.mkdir('/tmp/mine'); print(os.listdir()); input()")) {
            assertThat(firstLine(writer)).isEqualTo("['mine']");
            assertThat(run("print(os.listdir('/tmp'))")).isEqualTo("[]");
        }
        assertThat(run("print(os.listdir('/tmp'))")).isEqualTo("[]");
    }

    @Test
    void fork500Times_isStoppedAndLeavesNeighbourItsOwnAllowance() throws Exception {
        try (SandboxProcess greedy = start(FORK_500 + "input()")) {
            assertThat(Integer.parseInt(firstLine(greedy))).isBetween(60, 63);
            assertThat(Integer.parseInt(run(FORK_500))).isBetween(60, 63);
        }
    }

    @Test
    void allocate2GiB_failsAndLeavesNextAttemptUnharmed() throws Exception {
        try (SandboxProcess greedy = start("print(len(b'x' * 2**31))")) {
            assertThat(greedy.waitFor(PATIENCE).orElseThrow()).isNotZero();
            assertThat(greedy.stdout()).isEmpty();
        }
        assertThat(run("print(len(b'x' * 2**28))")).isEqualTo("268435456");
    }

    @Test
    void memory_spreadOverProcesses_endsTheAttempt() throws Exception {
        assertEndedForMemory("os.fork(); os.fork(); held = b'x' * (200 << 20); signal.pause()");
    }

    protected void assertEndedForMemory(String script) throws Exception {
        try (SandboxProcess greedy = start(script)) {
            assertThat(greedy.waitFor(PATIENCE).orElseThrow()).isNotZero();
            assertThat(greedy.exceededLimit())
                    .hasValueSatisfying(reason -> assertThat(reason).contains("MiB of memory"));
        }
    }

    @Test
    void kill_endsDescendantsThatLeftTheSession() throws Exception {
        try (SandboxProcess process = start("""
                if os.fork() == 0:
                    os.setsid()
                    if os.fork() == 0:
                        print('detached')
                signal.pause()
                """)) {
            assertThat(firstLine(process)).isEqualTo("detached");
            assertThat(process.waitFor(Duration.ZERO)).isEmpty();

            process.kill();

            // Every descendant holds the pipe open for as long as it lives.
            assertThat(process.stdout().read()).isEqualTo(-1);
            assertThat(process.waitFor(Duration.ZERO)).isPresent();
        }
    }

    @Test
    void exit_endsDescendantsAndReportsStatus() throws Exception {
        try (SandboxProcess process = start("sys.exit(7) if os.fork() else signal.pause()")) {
            assertThat(process.stdout().read()).isEqualTo(-1);
            assertThat(process.waitFor(PATIENCE)).hasValue(7);
        }
    }

    @Test
    void prepare_changedArchive_isRefused() {
        WorkloadSpec spec = new WorkloadSpec(
                new TeamId("other"),
                "notes",
                Digest.of(ARCHIVE),
                sandbox().pythons().get(0),
                () -> Scripts.archive("Reviewed"));

        assertThatThrownBy(() -> sandbox().prepare(spec)).isInstanceOf(DigestMismatchException.class);
    }

    @Test
    void prepare_pythonNotOnOffer_namesTheSetting() {
        assertThatThrownBy(() -> sandbox().prepare(WorkloadSpec.forBuild("notes", "3.99", ARCHIVE)))
                .isInstanceOf(SandboxUnavailableException.class)
                .hasMessageContainingAll("3.99", "postern.sandbox.pythons");
    }

    @Test
    void artifactWithARelay_hasLoopbackAndItsPackages_andReachesNothingElse() throws Exception {
        String relay = """
import os, socket, sys
with socket.create_server(('127.0.0.1', 443)) as server, socket.create_connection(('127.0.0.1', 443)) as client:
    with server.accept()[0] as accepted:
        accepted.send(open('/opt/shimpz/runtime/packages/a/b.js', 'rb').read())
    print(client.recv(64).decode(), os.access('/opt/shimpz/runtime/packages/a/b.js', os.X_OK))
for address in sys.argv[2:]:
    for kind in (socket.SOCK_STREAM, socket.SOCK_DGRAM):
        try:
            with socket.socket(socket.AF_INET, kind) as outward:
                outward.settimeout(1)
                outward.setsockopt(socket.SOL_SOCKET, socket.SO_BINDTODEVICE, b'')
                outward.connect((address, int(sys.argv[1])))
                print('reached', address) if kind == socket.SOCK_STREAM or address != '127.0.0.1' else None
        except OSError:
            pass
""";
        byte[] archive = RootArchive.write(Map.of(
                Layout.RELAY_SETTINGS,
                "{}".getBytes(UTF_8),
                Layout.RELAY + "/__main__.py",
                relay.getBytes(UTF_8),
                PackageArchive.PATH,
                PackageArchive.write(Map.of("a/b.js", "#!node".getBytes(UTF_8)))));
        WorkloadSpec spec = new WorkloadSpec(
                new TeamId("relayed"),
                "notes",
                Digest.of(archive),
                sandbox().pythons().get(0),
                () -> archive);
        try (ServerSocket outside = new ServerSocket(0, 1, outsideAddress())) {
            // Twice, since the first attempt's connections must not keep the next from its ports.
            for (int attempt = 0; attempt < 2; attempt++) {
                try (Workload workload = sandbox().prepare(spec)) {
                    assertThat(Scripts.output(workload.start(List.of(
                                    Integer.toString(outside.getLocalPort()),
                                    outside.getInetAddress().getHostAddress()))))
                            .isEqualTo("#!node True");
                }
            }
        }
    }

    /** An address of this test's that an unconfined process in the sandbox's place could reach. */
    protected InetAddress outsideAddress() throws IOException {
        return InetAddress.getLoopbackAddress();
    }
}
