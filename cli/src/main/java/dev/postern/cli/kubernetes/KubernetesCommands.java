package dev.postern.cli.kubernetes;

import picocli.CommandLine.Command;

@Command(
        name = "k8s",
        description = "Prepare a Space for Kubernetes. Nothing is sent to a cluster.",
        subcommands = {InitCommand.class, RenewCommand.class})
public final class KubernetesCommands {}
