package dev.postern.local;

import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.URI;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;

/**
 * The loopback ports of a local Space: the defaults, shifted by an offset.
 *
 * @param internal the offset of the ports that only the Space's own processes use
 */
public record Ports(int offset, int internal) {
    public static final String HOST = "127.0.0.1";
    public static final int MAX_OFFSET = 57_455;

    private static final int PUBLIC = 8080;
    private static final int DATABASE = 7084;
    private static final int POSTGRESQL_SERVICE = 7072;
    private static final int TENANT_DATABASES = 7073;

    public Ports {
        if (offset < 0 || offset > MAX_OFFSET) {
            throw new SpaceException("POSTERN_PORT_OFFSET must be a whole number from 0 to " + MAX_OFFSET);
        }
    }

    public Ports(int offset) {
        this(offset, offset);
    }

    /** Moves the internal ports if one is taken, or is where a Space without an offset has its API. */
    public Ports avoidingOthers() {
        boolean usable = all().filter(port -> port != PUBLIC + offset).allMatch(port -> port != PUBLIC && isFree(port));
        return usable ? this : new Ports(offset, free().offset());
    }

    /** Ports that are free now. They lie below the ephemeral range, so no outgoing connection takes one meanwhile. */
    public static Ports free() {
        return new Random()
                .ints(100, 3_000, 24_000)
                .mapToObj(offset -> new Ports(offset))
                .filter(ports -> Stream.concat(ports.all(), ports.optional()).allMatch(Ports::isFree))
                .findFirst()
                .orElseThrow(() -> new SpaceException("found no free ports on " + HOST));
    }

    public static boolean isFree(int port) {
        try (ServerSocket socket = new ServerSocket()) {
            socket.bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), port));
            return true;
        } catch (IOException e) {
            return false;
        }
    }

    /** Where a service takes its operations. For the controller, this is the address for people and agents. */
    public URI url(Service service) {
        return URI.create("http://" + HOST + ":" + (service == Service.CONTROLLER ? PUBLIC + offset : port(service)));
    }

    /** Where a service answers health and metadata requests. */
    public URI discoveryUrl(Service service) {
        return URI.create("http://" + HOST + ":" + port(service));
    }

    public int database() {
        return DATABASE + internal;
    }

    public int postgresqlService() {
        return POSTGRESQL_SERVICE + offset;
    }

    public int tenantDatabases() {
        return TENANT_DATABASES + offset;
    }

    /** Those that only a Space with the {@link PostgresqlService} uses. */
    public Stream<Integer> optional() {
        return Stream.of(postgresqlService(), tenantDatabases());
    }

    public Stream<Integer> all() {
        return Stream.concat(
                Stream.of(Service.values()).flatMap(service -> of(service).stream()), Stream.of(database()));
    }

    List<Integer> of(Service service) {
        return service == Service.CONTROLLER ? List.of(port(service), PUBLIC + offset) : List.of(port(service));
    }

    public static void requireFree(int port) {
        if (!isFree(port)) {
            throw inUse("port " + port);
        }
    }

    static SpaceException inUse(String which) {
        return new SpaceException(
                which
                        + " is in use. Stop what listens there, or move this Space's ports with POSTERN_PORT_OFFSET, such as POSTERN_PORT_OFFSET=100");
    }

    private int port(Service service) {
        return service.defaultPort() + internal;
    }
}
