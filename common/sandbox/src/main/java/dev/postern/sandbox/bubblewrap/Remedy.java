package dev.postern.sandbox.bubblewrap;

import dev.postern.sandbox.SandboxUnavailableException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;

/** Turns what a failed start printed into what the operator should do. */
final class Remedy {
    private static final String APPARMOR =
            "Ubuntu 24.04 and later restrict unprivileged user namespaces through AppArmor."
                    + " Allow them for bubblewrap alone: echo 'abi <abi/4.0>, profile bwrap /usr/bin/bwrap flags=(unconfined) { userns, }'"
                    + " | sudo tee /etc/apparmor.d/bwrap && sudo apparmor_parser -r /etc/apparmor.d/bwrap";
    private static final String SYSCTL =
            "Allow unprivileged user namespaces: set the sysctl user.max_user_namespaces above 0 and, where it exists, kernel.unprivileged_userns_clone to 1.";
    private static final String CONTAINER =
            "In a container, use a seccomp profile and an AppArmor profile that allow user namespaces and mounts; Podman's default does, Docker's does not.";

    static final String NO_NESTING =
            "The sandbox may not create a namespace inside its own, so every call starts cold and takes about 100 ms longer."
                    + " On Ubuntu 25.04 and later, the AppArmor profile bwrap-userns-restrict is the cause. Disable it:"
                    + " sudo ln -s /etc/apparmor.d/bwrap-userns-restrict /etc/apparmor.d/disable/"
                    + " && sudo apparmor_parser -R /etc/apparmor.d/bwrap-userns-restrict. " + APPARMOR;

    private record Symptom(String pattern, String remedy) {}

    private static final List<Symptom> SYMPTOMS = List.of(
            new Symptom("Unknown option", "Install bubblewrap 0.8 or newer."),
            new Symptom(
                    "(unshare|mount|setpriv): not found",
                    "Install util-linux and mount (apt-get install util-linux mount)."),
            new Symptom(
                    "(?m)^(unshare|mount|setpriv): ",
                    "Root lacks the capabilities to start the sandbox as another user here, so run Postern as an ordinary user. "
                            + CONTAINER),
            new Symptom("setting up uid map|RTM_NEWADDR", APPARMOR),
            new Symptom("ENOSPC|No space left|max_user_namespaces", SYSCTL),
            new Symptom(
                    "(?i)new namespace|make / slave|pivot_root", CONTAINER + " On a host: " + SYSCTL + " " + APPARMOR),
            new Symptom(
                    "process limit",
                    "The kernel does not limit root's processes, so run Postern as an ordinary user."));

    private Remedy() {}

    static SandboxUnavailableException missing(Path bubblewrap) {
        return new SandboxUnavailableException("bubblewrap was not found as " + bubblewrap
                + "; install it (apt-get install bubblewrap), or name it in postern.sandbox.bubblewrap");
    }

    static SandboxUnavailableException unwritable(Path directory, IOException cause) {
        return new SandboxUnavailableException(
                "the sandbox cannot write to " + directory + " (" + cause
                        + "); free some space there, or name a writable directory in postern.sandbox.work-dir",
                cause);
    }

    static SandboxUnavailableException noexec(Path directory) {
        return new SandboxUnavailableException("this Assistant has compiled modules, which cannot be loaded from "
                + directory + " because it is mounted noexec; name another directory in postern.sandbox.work-dir");
    }

    /** {@code stderr} is from before any Assistant code ran, so it is safe to repeat. */
    static SandboxUnavailableException failed(String stderr) {
        String remedy = SYMPTOMS.stream()
                .filter(symptom ->
                        Pattern.compile(symptom.pattern()).matcher(stderr).find())
                .map(Symptom::remedy)
                .findFirst()
                .orElse(
                        "Check that the Python is a complete glibc build whose files every user may read, or name another in postern.sandbox.pythons.");
        String cause = stderr.isBlank()
                ? "it ended or hung without a message"
                : stderr.strip().replaceAll("\\s+", " ");
        return new SandboxUnavailableException("the sandbox does not work (" + cause + "). " + remedy);
    }
}
