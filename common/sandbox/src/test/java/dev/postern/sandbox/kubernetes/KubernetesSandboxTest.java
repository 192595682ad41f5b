package dev.postern.sandbox.kubernetes;

import static dev.postern.sandbox.Scripts.ARCHIVE;
import static dev.postern.sandbox.Scripts.PATIENCE;
import static dev.postern.sandbox.Scripts.firstLine;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.postern.sandbox.Sandbox;
import dev.postern.sandbox.SandboxContract;
import dev.postern.sandbox.SandboxLimits;
import dev.postern.sandbox.SandboxProcess;
import dev.postern.sandbox.SandboxUnavailableException;
import dev.postern.sandbox.Scripts;
import dev.postern.sandbox.Workload;
import dev.postern.sandbox.WorkloadSpec;
import dev.postern.sandbox.seccomp.Architecture;
import dev.postern.spec.artifact.DigestMismatchException;
import dev.postern.spec.artifact.Layout;
import dev.postern.spec.artifact.RootArchive;
import dev.postern.spec.value.Digest;
import dev.postern.spec.value.TeamId;
import io.fabric8.kubernetes.api.model.EphemeralContainerBuilder;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.client.dsl.base.PatchContext;
import io.fabric8.kubernetes.client.dsl.base.PatchType;
import java.io.IOException;
import java.net.InetAddress;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The contract, and what only Pods must do, on a real cluster. */
class KubernetesSandboxTest extends SandboxContract {
    /** Prints what tells one Pod from another. */
    private static final String POD_IDENTITY = "print(os.stat('/opt/shimpz/note.txt').st_ctime_ns)\n";

    private static LabNamespace lab;
    private static KubernetesSandbox sandbox;

    @BeforeAll
    static void open() {
        lab = new LabNamespace();
        sandbox = KubernetesSandbox.open(lab.service, lab.settings());
    }

    @AfterAll
    static void close() {
        if (sandbox != null) {
            sandbox.close();
        }
        if (lab != null) {
            lab.close();
        }
    }

    @Override
    protected Sandbox sandbox() {
        return sandbox;
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            open('/tmp/kept', 'w').close()                 | done
            open('/dev/shm/kept', 'w')                     | EROFS
            open('/dev/mqueue/kept', 'w')                  | EROFS
            open('/root/termination-log', 'w')             | EACCES
            open('/proc/1/mem', 'rb')                      | EACCES
            os.listdir('/var/run/secrets')                 | ENOENT
            """)
    void pod_offersNothingElseToWriteOrRead(String statement, String expected) throws Exception {
        assertThat(outcome(statement)).isEqualTo(expected);
    }

    @Test
    void nextAttempt_inTheSamePod_findsNothingOfAnUnrulyOne() throws Exception {
        String first = run(POD_IDENTITY + """
                for number in (signal.SIGSTOP, signal.SIGINT, signal.SIGTERM, signal.SIGKILL):
                    os.kill(1, number)
                assert ctypes.CDLL(None).shmget(1, 4096, 0o1600) == -1
                os.symlink('/opt/shimpz', 'link')
                for _ in range(3000):
                    os.mkdir('deep')
                    os.chdir('deep')
                    os.chmod('..', 0) if _ else None
                if os.fork() == 0:
                    os.setsid()
                    while True:
                        open(b'/tmp/\\xff', 'w').close()
                """);

        assertThat(run(POD_IDENTITY + "print(os.listdir('/tmp'), sum(p.isdigit() for p in os.listdir('/proc')))")
                        .lines())
                .containsExactly(first, "[] 2");
    }

    @Test
    void action_isStartedAhead_onAWipedContainer_andNotKeptPastItsTime() throws Exception {
        WorkloadSpec spec = Scripts.spec(sandbox, "ahead");
        String script = """
        started = int(open('/proc/self/stat').read().split()[21]) / 100
        print(os.listdir('/tmp'), sum(p.isdigit() for p in os.listdir('/proc')), started)
        print(time.clock_gettime(time.CLOCK_BOOTTIME))
        open('/tmp/left', 'w').close()
        """;
        List<String[]> runs = new ArrayList<>();
        for (Duration pause : List.of(Duration.ZERO, Duration.ofSeconds(1), LabNamespace.AHEAD.plusSeconds(1))) {
            Thread.sleep(pause.toMillis());
            runs.add(
                    Scripts.output(Scripts.startAsAction(sandbox, spec, script)).split("\\s", -1));
        }

        assertThat(runs).allSatisfy(run -> assertThat(run).startsWith("[]", "2"));
        assertThat(Double.parseDouble(runs.get(1)[3]) - Double.parseDouble(runs.get(1)[2]))
                .isGreaterThan(0.9);
        assertThat(Double.parseDouble(runs.get(2)[2]) - Double.parseDouble(runs.get(1)[3]))
                .isGreaterThan((double) LabNamespace.AHEAD.toSeconds());
    }

    @Test
    void streams_carryMoreThanAnyBufferAndEndStdin() throws Exception {
        byte[] data = new byte[24 << 20];
        new Random(1).nextBytes(data);
        try (SandboxProcess process = Scripts.start(sandbox, "sys.stdout.buffer.write(sys.stdin.buffer.read())")) {
            process.stdin().write(data);
            process.stdin().close();

            assertThat(Digest.of(process.stdout().readAllBytes())).isEqualTo(Digest.of(data));
            assertThat(process.waitFor(PATIENCE)).hasValue(0);
        }
    }

    @Test
    void kill_whileNobodyReadsAFlood_isConfirmed() throws Exception {
        try (SandboxProcess process = Scripts.start(sandbox, "while True: os.write(1, bytes(65536))")) {
            assertThat(process.waitFor(Duration.ofSeconds(1))).isEmpty();

            process.kill();

            assertThat(process.waitFor(Duration.ZERO)).hasValue(137);
            assertThat(process.stdout().readAllBytes()).hasSizeLessThan(2 << 20);
        }
    }

    @Test
    void build_withALargeArchive_hasAPodOfItsOwnThatGoesWithIt() throws Exception {
        List<String> before = lab.podNames();
        byte[] archive = RootArchive.write(Map.of(Layout.PROJECT + "/lib/é.bin", new byte[90 << 20]));
        try (Workload workload = sandbox.prepare(
                        WorkloadSpec.forBuild("notes", sandbox.pythons().get(0), archive));
                SandboxProcess process = workload.start(List.of(
                        Sandbox.PYTHON, "-c", "import os; print(os.path.getsize('/opt/shimpz/lib/é.bin') >> 20)"))) {
            assertThat(firstLine(process)).isEqualTo("90");
        }
        assertThat(lab.podNames()).isSubsetOf(before);
    }

    @Test
    void twoReplicas_shareAPodButNeverAtOnce() throws Exception {
        try (KubernetesSandbox other = KubernetesSandbox.open(lab.service, lab.settings())) {
            String warm = onlyPod();
            assertThat(Scripts.run(other, POD_IDENTITY)).isEqualTo(run(POD_IDENTITY));
            assertThat(lab.podNames()).containsExactly(warm);

            CompletableFuture<SandboxProcess> racing =
                    CompletableFuture.supplyAsync(() -> Scripts.start(other, POD_IDENTITY + "input()"));
            try (SandboxProcess ours = Scripts.start(sandbox, POD_IDENTITY + "input()");
                    SandboxProcess theirs = racing.get()) {
                assertThat(firstLine(ours)).isNotEqualTo(firstLine(theirs));
                assertThat(lab.podNames()).hasSize(2).contains(warm);
            }
        }
    }

    @Test
    void swapClaim_onAStaleView_loses() throws Exception {
        onlyPod();
        Cluster cluster = new Cluster(lab.service, lab.name);
        SandboxPod seen = cluster.all().get(0);

        assertThat(cluster.swapClaim(seen, SandboxPod.freeSince(Instant.now()))).isPresent();
        assertThat(cluster.swapClaim(seen, SandboxPod.freeSince(Instant.now()))).isEmpty();
    }

    @Test
    void prepare_anotherTeamWithTheSameArtifact_getsAnotherPodOrTheRoomOfAnUnusedOne() throws Exception {
        WorkloadSpec green = new WorkloadSpec(
                new TeamId("_green_"),
                "notes",
                Digest.of(ARCHIVE),
                sandbox.pythons().get(0),
                () -> ARCHIVE);
        lab.deletePods();
        try (KubernetesSandbox cramped =
                KubernetesSandbox.open(lab.service, lab.settings(LabNamespace.IMAGE, 1, SandboxLimits.DEFAULT))) {
            String blue = onlyPod();

            cramped.prepare(green).close();

            assertThat(lab.podNames()).hasSize(1).doesNotContain(blue);
        }
    }

    @Test
    void retainOnly_removesAnotherTeamsPodOnceItIsUnused() throws Exception {
        String pod = onlyPod();
        sandbox.retainOnly(Set.of(new TeamId("blue")));
        try (SandboxProcess running = Scripts.start(sandbox, "input()")) {
            sandbox.retainOnly(Set.of());
            assertThat(lab.podNames()).containsExactly(pod);
        }
        sandbox.retainOnly(Set.of());
        assertThat(lab.podNames()).isEmpty();
    }

    @Test
    void sweep_removesAPodOnlyOnceItIsIdle() throws Exception {
        String pod = onlyPod();

        sweep(lab.settings(), LabNamespace.IDLE.minusMinutes(3));
        assertThat(lab.podNames()).containsExactly(pod);
        sweep(lab.settings(), LabNamespace.IDLE);
        assertThat(lab.podNames()).isEmpty();
    }

    @Test
    void sweep_otherSettings_removesThePod() throws Exception {
        onlyPod();

        sweep(lab.settings(LabNamespace.IMAGE, 16, new SandboxLimits(256, 256, 64, 1024)), Duration.ZERO);

        assertThat(lab.podNames()).isEmpty();
    }

    @Test
    void changedImage_isNeitherUsedNorKept() throws Exception {
        String pod = onlyPod();
        lab.pod(pod).patch(PatchContext.of(PatchType.JSON), """
                [{"op": "replace", "path": "/spec/containers/0/image", "value": "localhost/absent:1"}]""");

        assertThat(run("print(1)")).isEqualTo("1");
        sandbox.sweep();

        assertThat(lab.podNames()).hasSize(1).doesNotContain(pod);
    }

    @Test
    void sweep_claimThatRanOut_deletesThePodAndFailsItsAttempt() throws Exception {
        onlyPod();
        SandboxProcess stranded = Scripts.start(sandbox, "input()");
        sweep(lab.settings(), Duration.ZERO);
        assertThat(lab.podNames()).hasSize(1);

        sweep(lab.settings(), Claim.TERM.multipliedBy(2));

        assertThat(lab.podNames()).isEmpty();
        try {
            // The kernel may kill the attempt a moment before its supervisor, which then still reports that.
            assertThat(stranded.waitFor(PATIENCE).orElseThrow()).isNotZero();
        } catch (SandboxUnavailableException lost) {
            assertThatThrownBy(stranded::close).isInstanceOf(SandboxUnavailableException.class);
        }
    }

    @Test
    void wipe_thatFails_deletesThePodAndKeepsTheResult() throws Exception {
        String pod = onlyPod();
        String script = "print('ready')\nwhile not os.path.exists('/tmp/foreign'): time.sleep(0.1)";
        try (SandboxProcess process = Scripts.start(sandbox, script)) {
            assertThat(firstLine(process)).isEqualTo("ready");
            // No attempt can make a directory that the supervisor cannot remove, so the keeper's user does.
            Pod current = lab.pod(pod).get();
            current.getSpec()
                    .setEphemeralContainers(List.of(new EphemeralContainerBuilder()
                            .withName("foreign")
                            .withImage(LabNamespace.IMAGE)
                            .withCommand("mkdir", "/tmp/foreign")
                            .withSecurityContext(
                                    current.getSpec().getContainers().get(1).getSecurityContext())
                            .addNewVolumeMount()
                            .withName("tmp")
                            .withMountPath("/tmp")
                            .endVolumeMount()
                            .build()));
            lab.admin.resource(current).subresource("ephemeralcontainers").update();

            assertThat(process.waitFor(PATIENCE)).hasValue(0);
        }
        assertThat(lab.podNames()).isEmpty();
    }

    @Test
    void load_archiveChangedOnTheWay_isRefusedInThePod() {
        Cluster cluster = new Cluster(lab.service, lab.name);
        PodTemplate template = new PodTemplate(lab.settings(), Architecture.ofThisMachine());
        String claim = SandboxPod.heldUntil(Instant.now().plus(PATIENCE));
        String pod = cluster.create(template.create(Scripts.spec(sandbox), false, claim))
                .orElseThrow()
                .name();
        try (Chores chores = new Chores()) {
            PodLoader loader = new PodLoader(cluster, chores);

            assertThatThrownBy(() -> loader.load(pod, Scripts.archive("Reviewed"), Digest.of(ARCHIVE)))
                    .isInstanceOf(DigestMismatchException.class);
            // This would fail if the first had written a file.
            loader.load(pod, ARCHIVE, Digest.of(ARCHIVE));
        } finally {
            cluster.delete(pod);
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            default | postern/runtime:0.2.0 |        | forbidden
                    | Not:An:Image          |        | InvalidImageName
                    | postern/runtime:0.2.0 | absent | RuntimeClass "absent" not found
            """)
    void open_wrongSetting_namesTheCause(String namespace, String image, String runtimeClass, String cause) {
        PodSettings settings = new PodSettings(
                namespace == null ? lab.name : namespace,
                image,
                Optional.ofNullable(runtimeClass),
                LabNamespace.IDLE,
                LabNamespace.AHEAD,
                16,
                SandboxLimits.DEFAULT);

        assertThatThrownBy(() -> KubernetesSandbox.open(lab.service, settings))
                .isInstanceOf(SandboxUnavailableException.class)
                .hasMessageContainingAll(cause, "postern.sandbox.kubernetes.");
    }

    /** Leaves one free Pod, of the Team that {@link Scripts} runs for. */
    private String onlyPod() throws Exception {
        run("pass");
        lab.podNames().stream().skip(1).forEach(spare -> lab.pod(spare).delete());
        List<SandboxPod> left = new Cluster(lab.admin, lab.name).all();
        if (!left.get(0).annotation(SandboxPod.TEAM).equals("blue")) {
            lab.deletePods();
            run("pass");
        }
        return lab.podNames().get(0);
    }

    /** As another replica would, some time from now. */
    private static void sweep(PodSettings settings, Duration later) {
        try (Chores chores = new Chores()) {
            new PodPool(
                            new Cluster(lab.service, lab.name),
                            new PodTemplate(settings, Architecture.ofThisMachine()),
                            settings,
                            Clock.offset(Clock.systemUTC(), later),
                            chores)
                    .sweep(team -> true);
        }
    }

    /** The lab's node, which is where this test runs. Nothing in the lab enforces a NetworkPolicy. */
    @Override
    protected InetAddress outsideAddress() throws IOException {
        return InetAddress.getByName(lab.admin.getMasterUrl().getHost());
    }
}
