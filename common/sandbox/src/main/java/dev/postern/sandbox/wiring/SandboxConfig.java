package dev.postern.sandbox.wiring;

import io.smallrye.config.ConfigMapping;
import io.smallrye.config.WithDefault;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/** The settings of a service that runs Assistant code. */
@ConfigMapping(prefix = "postern.sandbox")
public interface SandboxConfig {
    /** Which sandbox runs Assistant code: {@code bubblewrap}, which needs work-dir and pythons, or {@code kubernetes}, which needs kubernetes.namespace and kubernetes.image. */
    @WithDefault("bubblewrap")
    Kind kind();

    /** Where bubblewrap's artifacts are unpacked. Nothing in it needs to survive a restart. */
    Optional<Path> workDir();

    /** Interpreters of Python 3.11 or newer, for bubblewrap. A build uses the first that the project admits. */
    Optional<List<Path>> pythons();

    /** The Node.js program for MCP servers from npm, for bubblewrap. If it does not exist, the one on the PATH is used. */
    Optional<Path> node();

    /** The bubblewrap program: a path, or a name to find on the PATH. */
    @WithDefault("bwrap")
    Path bubblewrap();

    /** Memory of one attempt, over all its processes. */
    @WithDefault("512")
    int memoryMib();

    /** Size of one attempt's {@code /tmp}, which is held in memory. */
    @WithDefault("256")
    int tmpMib();

    /** Processes and threads of one attempt. */
    @WithDefault("64")
    int processes();

    /** Open files of each process. */
    @WithDefault("1024")
    int openFiles();

    /** Templates at once, each for one Team and artifact. With 0, every attempt starts an interpreter. */
    @WithDefault("128")
    int templates();

    /** How long an unused template is kept, or a wrapped server that was started ahead of its call. */
    @WithDefault("10m")
    Duration templateIdle();

    /** How long a process that was started ahead of its call may import and wait. With 0, none is. */
    @WithDefault("10s")
    Duration ahead();

    Kubernetes kubernetes();

    enum Kind {
        BUBBLEWRAP,
        KUBERNETES
    }

    interface Kubernetes {
        /** Where this service's Pods run. It holds nothing else. */
        Optional<String> namespace();

        /** The Assistant runtime: an image with Python 3.11 or newer at {@code /usr/bin/python3}. */
        Optional<String> image();

        /** A RuntimeClass for the Pods, such as gVisor's. */
        Optional<String> runtimeClass();

        /** How long an unused Pod is kept. */
        @WithDefault("10m")
        Duration idle();

        /** Pods in the namespace, over all replicas. */
        @WithDefault("64")
        int maxPods();
    }
}
