package dev.postern.cli.kubernetes;

import dev.postern.cli.CommandException;

/**
 * What differs from one Space on Kubernetes to the next. Every text is safe as it is in YAML, SQL and properties.
 *
 * @param registry what replaces {@code postern} at the start of each image's name
 */
record Site(String name, String host, String registry, ExternalDatabase database, Opening apiServer) {
    private static final String LABEL = "[a-z0-9]([a-z0-9-]{0,61}[a-z0-9])?";

    Site {
        require(
                name.matches("[a-z]([a-z0-9-]{0,38}[a-z0-9])?"),
                "--name is up to 40 of a-z, 0-9 and -, begins with a letter and does not end in -");
        require(!name.matches(".*-(run|build)"), "--name cannot end in -run or -build, as Pod namespaces do");
        require(
                !name.matches("default|kube|kube-.*|pg"),
                "--name cannot be default, kube, kube-… or pg, which Kubernetes and PostgreSQL keep for themselves");
        require(
                host.length() <= 253 && host.matches(LABEL + "(\\." + LABEL + ")*") && !host.matches("[0-9.]+"),
                "--host must be a lowercase host name alone, such as postern.example.com");
        require(
                registry.matches("[a-z0-9][a-z0-9.-]*(:[0-9]{1,5})?(/[a-z0-9][a-z0-9._-]*)*"),
                "--registry must be the start of an image's name, such as registry.example.com/postern");
    }

    static void require(boolean condition, String rule) {
        if (!condition) {
            throw CommandException.wrongUsage(rule);
        }
    }
}
