package dev.postern.cli.kubernetes;

import dev.postern.cli.CommandException;
import java.math.BigInteger;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.util.List;
import org.bouncycastle.util.IPAddress;

/** One TCP port that a NetworkPolicy lets a service reach, in some networks. */
record Opening(List<String> networks, int port) {
    Opening {
        networks = List.copyOf(networks);
    }

    /** An address alone stands for just itself. The two names are for the error. */
    static Opening parse(String networksName, List<String> networks, String portName, String port) {
        Site.require(
                port.matches("[1-9][0-9]{0,4}") && Integer.parseInt(port) <= 65_535,
                portName + " must be from 1 to 65535");
        // A policy with no network would admit every one.
        Site.require(!networks.isEmpty(), networksName + " needs an address or a network");
        return new Opening(
                networks.stream().map(each -> cidr(networksName, each.strip())).toList(), Integer.parseInt(port));
    }

    private static String cidr(String option, String text) {
        String rule = option + " takes addresses, and networks such as 10.0.1.0/24 with no bit set after the prefix";
        String[] parts = text.split("/", -1);
        Site.require(text.matches("[^/]+(/[0-9]{1,3})?") && IPAddress.isValid(parts[0]), rule);
        InetAddress address;
        try {
            address = InetAddress.getByName(parts[0]);
        } catch (UnknownHostException e) {
            throw CommandException.wrongUsage(rule);
        }
        int bits = address.getAddress().length * Byte.SIZE;
        int prefix = parts.length == 1 ? bits : Integer.parseInt(parts[1]);
        Site.require(prefix > 0, option + " cannot be every address: controller-svc must have no way out");
        Site.require(
                prefix <= bits && new BigInteger(1, address.getAddress()).getLowestSetBit() >= bits - prefix, rule);
        return address.getHostAddress() + "/" + prefix;
    }
}
