package dev.postern.outbound;

import io.netty.util.NetUtil;
import java.math.BigInteger;
import java.net.InetAddress;
import java.util.List;
import java.util.stream.Stream;

/**
 * Tells globally routable addresses from all others, after IANA's
 * <a href="https://www.iana.org/assignments/iana-ipv4-special-registry">IPv4</a> and
 * <a href="https://www.iana.org/assignments/iana-ipv6-special-registry">IPv6</a> special-purpose registries.
 */
final class PublicAddresses {
    /** IPv6 outside 2000::/3 covers loopback, IPv4-mapped, NAT64, unique-local, link-local and multicast space. */
    private final List<Block> unicast = blocks("0.0.0.0/0", "2000::/3");

    private final List<Block> special = blocks(
            "0.0.0.0/8", // this network
            "10.0.0.0/8", // private
            "100.64.0.0/10", // shared
            "127.0.0.0/8", // loopback
            "169.254.0.0/16", // link-local
            "172.16.0.0/12", // private
            "192.0.0.0/24", // protocol assignments
            "192.0.2.0/24", // documentation
            "192.31.196.0/24", // AS112
            "192.52.193.0/24", // AMT
            "192.88.99.0/24", // 6to4 relays
            "192.168.0.0/16", // private
            "192.175.48.0/24", // AS112
            "198.18.0.0/15", // benchmarking
            "198.51.100.0/24", // documentation
            "203.0.113.0/24", // documentation
            "224.0.0.0/4", // multicast
            "240.0.0.0/4", // reserved, and broadcast
            "2001::/23", // protocol assignments, Teredo among them
            "2001:db8::/32", // documentation
            "2002::/16", // 6to4
            "2620:4f:8000::/48", // AS112
            "3fff::/20"); // documentation

    boolean contains(InetAddress address) {
        byte[] bytes = address.getAddress();
        return unicast.stream().anyMatch(block -> block.contains(bytes))
                && special.stream().noneMatch(block -> block.contains(bytes));
    }

    private static List<Block> blocks(String... cidrs) {
        return Stream.of(cidrs).map(Block::parse).toList();
    }

    private record Block(int addressBytes, int hostBits, BigInteger prefix) {
        static Block parse(String cidr) {
            String[] parts = cidr.split("/", 2);
            byte[] first = NetUtil.createByteArrayFromIpAddressString(parts[0]);
            int hostBits = first.length * Byte.SIZE - Integer.parseInt(parts[1]);
            return new Block(first.length, hostBits, new BigInteger(1, first).shiftRight(hostBits));
        }

        boolean contains(byte[] address) {
            return address.length == addressBytes
                    && new BigInteger(1, address).shiftRight(hostBits).equals(prefix);
        }
    }
}
