package dev.postern.sandbox.kubernetes;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.postern.sandbox.Resources;
import dev.postern.sandbox.Sandbox;
import dev.postern.sandbox.SandboxLimits;
import dev.postern.sandbox.WorkloadSpec;
import dev.postern.sandbox.seccomp.Architecture;
import dev.postern.sandbox.seccomp.SeccompFilter;
import dev.postern.spec.artifact.Layout;
import dev.postern.spec.value.Digest;
import dev.postern.spec.value.TeamId;
import io.fabric8.kubernetes.api.model.Container;
import io.fabric8.kubernetes.api.model.ContainerBuilder;
import io.fabric8.kubernetes.api.model.EmptyDirVolumeSource;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.PodBuilder;
import io.fabric8.kubernetes.api.model.PodSpec;
import io.fabric8.kubernetes.api.model.PodSpecBuilder;
import io.fabric8.kubernetes.api.model.Quantity;
import io.fabric8.kubernetes.api.model.Volume;
import io.fabric8.kubernetes.api.model.VolumeBuilder;
import io.fabric8.kubernetes.api.model.VolumeMount;
import io.fabric8.kubernetes.api.model.VolumeMountBuilder;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.UUID;
import java.util.stream.Stream;

/**
 * The Pod that Assistant code runs in. Attempts run in one container, which mounts the artifact read-only. Everything
 * that arrives over exec runs in the other, the keeper, with another uid and its own processes.
 */
final class PodTemplate {
    static final String ATTEMPT = "attempt";
    static final String KEEPER = "keeper";
    static final String PROJECT = "/" + Layout.PROJECT;
    static final String PROGRAMS = "/" + Layout.PROGRAMS;

    private static final int SUPERVISOR_MIB = 64;
    /** Holds the largest archive while its digest is checked. */
    private static final int KEEPER_MIB = 192;

    private final PodSpec plain;
    private final PodSpec relayed;
    private final String revision;

    PodTemplate(PodSettings settings, Architecture architecture) {
        plain = spec(settings, architecture, false).build();
        relayed = spec(settings, architecture, true)
                // The relay answers for every name, on ports 53 and 443. It can do so only over TCP.
                .withNewSecurityContext()
                .addNewSysctl("net.ipv4.ip_unprivileged_port_start", "0")
                .endSecurityContext()
                .withDnsPolicy("None")
                .withNewDnsConfig()
                .withNameservers("127.0.0.1")
                .addNewOption("use-vc", null)
                .endDnsConfig()
                .build();
        revision = hash(plain + " " + relayed + script("load"));
    }

    private static PodSpecBuilder spec(PodSettings settings, Architecture architecture, boolean relays) {
        SandboxLimits limits = settings.limits();
        return new PodSpecBuilder()
                .withRestartPolicy("Never")
                .withTerminationGracePeriodSeconds(1L)
                .withAutomountServiceAccountToken(false)
                .withEnableServiceLinks(false)
                .withHostname("assistant")
                .withRuntimeClassName(settings.runtimeClass().orElse(null))
                // The filter is compiled for one processor, and so are an artifact's wheels.
                .addToNodeSelector("kubernetes.io/os", "linux")
                .addToNodeSelector("kubernetes.io/arch", architecture.platform.substring("linux/".length()))
                .withContainers(attempt(settings, architecture, relays), keeper(settings))
                .withVolumes(
                        volume("project", "", 1024),
                        volume("programs", "", 128),
                        volume("tmp", "Memory", limits.tmpMib()),
                        volume("nothing", "", 1));
    }

    /** Changes with anything that a Pod is made from: image, limits, filters and scripts. */
    String revision() {
        return revision;
    }

    /** The label of the Pods that may serve a workload. A Team's id is not always a valid label. */
    String key(WorkloadSpec workload) {
        return hash(revision + " " + workload.team().map(TeamId::value).orElse("") + " " + workload.digest());
    }

    /** {@code relays} says whether the artifact has a relay. */
    Pod create(WorkloadSpec workload, boolean relays, String claim) {
        return new PodBuilder()
                .withNewMetadata()
                .withName((workload.team().isPresent() ? "assistant-" : "build-") + UUID.randomUUID())
                .addToLabels(SandboxPod.WORKLOAD, key(workload))
                .addToAnnotations(
                        SandboxPod.TEAM, workload.team().map(TeamId::value).orElse(""))
                .addToAnnotations("postern.dev/assistant", workload.assistantId())
                .addToAnnotations("postern.dev/digest", workload.digest().value())
                .addToAnnotations(SandboxPod.REVISION, revision)
                .addToAnnotations(SandboxPod.CLAIM, claim)
                .endMetadata()
                .withSpec(relays ? relayed : plain)
                .build();
    }

    static List<String> python(String source, List<String> arguments) {
        return Stream.concat(Stream.of(Sandbox.PYTHON, "-ISB", "-X", "utf8", "-c", source), arguments.stream())
                .toList();
    }

    static String script(String name) {
        return Resources.text(PodTemplate.class, name + ".py");
    }

    private static Container attempt(PodSettings settings, Architecture architecture, boolean relays) {
        SandboxLimits limits = settings.limits();
        // A server takes long to start, so the next one waits for as long as its Pod is kept.
        Duration ahead = relays && !settings.ahead().isZero() ? settings.idle() : settings.ahead();
        List<String> arguments = new ArrayList<>(List.of(String.join(
                " ",
                limits.memoryMib() + " " + limits.tmpMib() + " " + limits.processes() + " " + limits.openFiles(),
                (relays ? SandboxLimits.RESERVED_MIB : 0) + " " + architecture.seccompCall + " "
                        + architecture.socketCall + " " + ahead.toMillis(),
                HexFormat.of()
                        .formatHex(
                                relays
                                        ? SeccompFilter.compileForBoundSockets(architecture)
                                        : SeccompFilter.compile(architecture)),
                HexFormat.of().formatHex(SeccompFilter.compileGate(architecture)),
                relays ? "/" + Layout.RELAY : "")));
        for (String module : List.of("frames", "gate", "confine", "container", "child", "supervise")) {
            arguments.addAll(List.of(module, script(module)));
        }
        return container(ATTEMPT, settings, 10001, limits.memoryMib() + limits.tmpMib() + SUPERVISOR_MIB)
                .withCommand(python(script("assemble"), arguments))
                .withVolumeMounts(
                        mount("project", PROJECT, true),
                        mount("programs", PROGRAMS, true),
                        mount("tmp", "/tmp", false),
                        mount("nothing", "/dev/shm", true),
                        mount("nothing", "/dev/mqueue", true),
                        // Some runtimes make this a tmpfs that anyone may write.
                        mount("nothing", "/sys/fs/cgroup", true),
                        // With locales at hand, Python would add LC_CTYPE to an Action's environment.
                        mount("nothing", "/usr/lib/locale", true))
                // Anyone may write this file, and the Pod's status shows it. So it goes behind a closed directory.
                .withTerminationMessagePath("/root/termination-log")
                .withTerminationMessagePolicy("FallbackToLogsOnError")
                .build();
    }

    private static Container keeper(PodSettings settings) {
        return container(KEEPER, settings, 10002, KEEPER_MIB)
                .withCommand(python("import signal; signal.pause()", List.of()))
                .withVolumeMounts(mount("project", PROJECT, false), mount("programs", PROGRAMS, false))
                .build();
    }

    private static ContainerBuilder container(String name, PodSettings settings, long user, int memoryMib) {
        return new ContainerBuilder()
                .withName(name)
                .withImage(settings.image())
                .withImagePullPolicy("IfNotPresent")
                .withWorkingDir("/")
                .withNewResources()
                .addToRequests("cpu", new Quantity("25m"))
                .addToRequests("memory", mebibytes(memoryMib / 6))
                .addToLimits("cpu", new Quantity("1"))
                .addToLimits("memory", mebibytes(memoryMib))
                .endResources()
                .withNewSecurityContext()
                .withRunAsNonRoot(true)
                .withRunAsUser(user)
                .withRunAsGroup(user)
                .withAllowPrivilegeEscalation(false)
                .withReadOnlyRootFilesystem(true)
                .withNewCapabilities()
                .withDrop("ALL")
                .endCapabilities()
                .withNewSeccompProfile()
                .withType("RuntimeDefault")
                .endSeccompProfile()
                .endSecurityContext();
    }

    private static Volume volume(String name, String medium, int sizeMib) {
        return new VolumeBuilder()
                .withName(name)
                .withEmptyDir(new EmptyDirVolumeSource(medium, mebibytes(sizeMib)))
                .build();
    }

    private static VolumeMount mount(String volume, String path, boolean readOnly) {
        return new VolumeMountBuilder()
                .withName(volume)
                .withMountPath(path)
                .withReadOnly(readOnly)
                .build();
    }

    private static Quantity mebibytes(int count) {
        return new Quantity(count + "Mi");
    }

    private static String hash(String text) {
        return Digest.of(text.getBytes(UTF_8)).hex().substring(0, 48);
    }
}
