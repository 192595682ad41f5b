package dev.postern.local;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Properties;
import java.util.stream.Stream;

/**
 * A built checkout, which supplies the programs that a local Space runs.
 *
 * @param nativeServices those that run as a native executable in place of their jar
 * @param lean whether a native service gives up peak speed for less memory, as suits a local Space
 * @param jvmOptions added to those that every service has
 */
public record Installation(Path root, List<Service> nativeServices, boolean lean, List<String> jvmOptions) {
    public static final String VERSION = "0.2.0";

    public Installation {
        root = root.toAbsolutePath();
        nativeServices = List.copyOf(nativeServices);
    }

    public Installation(Path root, List<Service> nativeServices) {
        this(root, nativeServices, true, List.of("@" + root.toAbsolutePath().resolve("jvm/local.options")));
    }

    /** The checkout named by the system property {@code postern.root}, with the choice in {@code POSTERN_NATIVE}. */
    public static Installation current() {
        return new Installation(
                Path.of(System.getProperty("postern.root", "")),
                Service.parseList(System.getenv().getOrDefault("POSTERN_NATIVE", ""), "POSTERN_NATIVE"));
    }

    public Installation allNative() {
        return new Installation(root, List.of(Service.values()));
    }

    /** With the memory and compiler settings of the container images. */
    public Installation forServing() {
        return new Installation(root, nativeServices, false, List.of());
    }

    public Installation withJvmOptions(String... options) {
        return new Installation(root, nativeServices, lean, List.of(options));
    }

    public static String java() {
        return Path.of(System.getProperty("java.home"), "bin", "java").toString();
    }

    /** Tools that are unpacked once and shared by every Space of this checkout. */
    Path tools() {
        return root.resolve(".tools");
    }

    List<String> command(Service service) {
        Path target = root.resolve(service.module()).resolve("target");

        if (nativeServices.contains(service)) {
            Path executable = target.resolve(service.module() + "-" + VERSION + "-runner");
            // Without a small young generation, an idle service holds on to all the garbage of its start.
            String young = lean ? "-Xmn8m" : "-Xmn64m";
            return List.of(
                    built(executable, "Build it with `./postern build --native`"), heap(service.module()), young);
        }
        return jarCommand(service.module());
    }

    List<String> jarCommand(String module) {
        String jar = built(
                root.resolve(module).resolve("target/quarkus-app/quarkus-run.jar"),
                "Build it with `mvn package -DskipTests`");
        return Stream.of(List.of(java(), options("service"), heap(module)), jvmOptions, List.of("-jar", jar))
                .flatMap(List::stream)
                .toList();
    }

    /** The argument that gives a JVM the options of a {@code service} or of the {@code cli}. */
    public String options(String program) {
        return "@" + root.resolve("jvm/" + program + ".options");
    }

    private String heap(String module) {
        Properties heaps = new Properties();
        try (InputStream file = Files.newInputStream(root.resolve("jvm/heap.properties"))) {
            heaps.load(file);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return "-Xmx" + heaps.getProperty(module);
    }

    private static String built(Path file, String remedy) {
        if (!Files.isRegularFile(file)) {
            throw new SpaceException(file + " does not exist. " + remedy);
        }
        return file.toString();
    }
}
