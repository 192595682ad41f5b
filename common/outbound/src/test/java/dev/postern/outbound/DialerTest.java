package dev.postern.outbound;

import static org.assertj.core.api.Assertions.assertThat;

import dev.postern.spec.call.CallOutcome;
import dev.postern.spec.call.CallReport;
import io.netty.util.NetUtil;
import io.vertx.core.Future;
import io.vertx.core.http.HttpClientRequest;
import java.net.Inet6Address;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The resolver is a fake and the connector only records, so no address here is ever contacted. */
class DialerTest {
    private static final String HOST = "api.example.com";

    private final List<String> lookups = new ArrayList<>();
    private final List<String> connections = new ArrayList<>();

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            0.0.0.0         | 0.255.255.255   | 1.0.0.0
            10.0.0.0        | 10.255.255.255  | 11.0.0.0
            100.64.0.0      | 100.127.255.255 | 100.128.0.0
            127.0.0.1       | 127.255.255.255 | 128.0.0.0
            169.254.0.0     | 169.254.255.255 | 169.255.0.0
            172.16.0.0      | 172.31.255.255  | 172.32.0.0
            192.0.0.0       | 192.0.0.255     | 192.0.1.0
            192.0.2.0       | 192.0.2.255     | 192.0.3.0
            192.31.196.0    | 192.31.196.255  | 192.31.197.0
            192.52.193.0    | 192.52.193.255  | 192.52.194.0
            192.88.99.0     | 192.88.99.255   | 192.88.100.0
            192.168.0.0     | 192.168.255.255 | 192.169.0.0
            192.175.48.0    | 192.175.48.255  | 192.175.49.0
            198.18.0.0      | 198.19.255.255  | 198.20.0.0
            198.51.100.0    | 198.51.100.255  | 198.51.101.0
            203.0.113.0     | 203.0.113.255   | 203.0.114.0
            224.0.0.0       | 255.255.255.255 | 223.255.255.255
            ::              | ::1             | 2000::1
            ::ffff:7f00:1   | ::ffff:100:1    | 2000::1
            ::a00:1         | 100::1          | 2000::1
            64:ff9b::a00:1  | 64:ff9b:1::1    | 2000::1
            2001::1         | 2001:1ff::1     | 2001:200::1
            2001:db8::      | 2001:db8:ffff:: | 2001:db9::
            2002::          | 2002:a00:1::1   | 2003::
            2620:4f:8000::  | 2620:4f:8000:f::| 2620:4f:8001::
            3fff::          | 3fff:fff::      | 3fff:1000::
            5f00::1         | fd00::1         | 2a00::1
            fe80::1         | ff02::1         | 2a00::1
            """)
    void dial_specialPurposeAddress_connectsNowhere(String special, String alsoSpecial, String neighbour) {
        assertThat(unavailable(dial(Map.of(), answering(special)))).contains("not public");
        assertThat(unavailable(dial(Map.of(), answering(alsoSpecial)))).contains("not public");
        assertThat(connections).isEmpty();

        dial(Map.of(), answering(neighbour));

        assertThat(connections)
                .containsExactly(HOST + " at " + address(neighbour).getHostAddress() + " port 443");
    }

    @ParameterizedTest
    @ValueSource(strings = {"11.0.0.1 10.0.0.1", "10.0.0.1 11.0.0.1", "11.0.0.1 fd00::1"})
    void dial_onePrivateAnswerAmongPublicOnes_connectsNowhere(String answers) {
        assertThat(unavailable(dial(Map.of(), answering(answers)))).contains("not public");
        assertThat(connections).isEmpty();
    }

    @Test
    void dial_publicAnswers_resolvesOnceAndPrefersIpv4() {
        dial(Map.of(), answering("2a00::1 11.0.0.1 11.0.0.2"));

        assertThat(lookups).containsExactly(HOST);
        assertThat(connections).containsExactly(HOST + " at 11.0.0.1 port 443");
    }

    @Test
    void dial_unknownName_isUnavailable() {
        assertThat(unavailable(dial(Map.of(), host -> Future.failedFuture(new UnknownHostException()))))
                .contains("could not be resolved");
        assertThat(connections).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({
        "10.0.0.7:8443, 10.0.0.7 port 8443",
        "'10.0.0.7:8443 ', 10.0.0.7 port 8443",
        "gateway.internal, gateway.internal port 443",
        "[fd00::7]:8443, [fd00::7] port 8443"
    })
    void dial_mappedHost_skipsTheResolverAndTheCheck(String mapping, String expected) {
        dial(Map.of("postern.egress.host-map.\"" + HOST + "\"", mapping), answering("11.0.0.1"));

        assertThat(lookups).isEmpty();
        assertThat(connections).containsExactly(HOST + " at " + expected);
    }

    @Test
    void dial_anotherHostIsMapped_isStillChecked() {
        Map<String, String> settings = Map.of("postern.egress.host-map.\"example.com\"", "10.0.0.7:8443");

        assertThat(unavailable(dial(settings, answering("10.0.0.7")))).contains("not public");
    }

    private Future<HttpClientRequest> dial(Map<String, String> settings, Resolver resolver) {
        Connector recorder = (owner, host, address) -> {
            connections.add(host + " at " + address.host() + " port " + address.port());
            return Future.succeededFuture();
        };
        return new Dialer(Settings.of(settings), resolver, recorder).dial("team/notes", HOST);
    }

    private Resolver answering(String addresses) {
        return host -> {
            lookups.add(host);
            return Future.succeededFuture(
                    Stream.of(addresses.split(" ", -1)).map(DialerTest::address).toList());
        };
    }

    /** Keeps an IPv4-mapped address in its IPv6 form, as an AAAA record carries it. */
    private static InetAddress address(String literal) {
        byte[] bytes = NetUtil.createByteArrayFromIpAddressString(literal);
        try {
            return bytes.length == 4
                    ? InetAddress.getByAddress(HOST, bytes)
                    : Inet6Address.getByAddress(HOST, bytes, -1);
        } catch (UnknownHostException e) {
            throw new IllegalArgumentException(e);
        }
    }

    private static String unavailable(Future<?> dialled) {
        CallReport report = ((CallEnded) dialled.cause()).report();
        assertThat(report.outcome()).isEqualTo(CallOutcome.UNAVAILABLE);
        return report.reason();
    }

    @Test
    void dial_proxyResolves_givesItTheNameAndLooksNothingUp() {
        dial(
                Map.of(
                        "postern.egress.proxy",
                        "http://proxy.example.com:3128",
                        "postern.egress.proxy-resolves",
                        "true"),
                answering("10.0.0.7"));
        assertThat(lookups).isEmpty();
        assertThat(connections).containsExactly(HOST + " at " + HOST + " port 443");
    }
}
