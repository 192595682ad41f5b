package dev.postern.outbound;

import static org.assertj.core.api.Assertions.assertThat;

import io.netty.util.NetUtil;
import io.vertx.core.Future;
import io.vertx.core.Vertx;
import io.vertx.core.VertxOptions;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.datagram.DatagramSocket;
import io.vertx.core.dns.AddressResolverOptions;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Asks a name server that the test runs on loopback. Nothing connects to its answers. */
class DnsResolverTest {
    private static final int HEADER_BYTES = 12;
    private static final short TYPE_A = 1;

    @Test
    void resolve_nameWithSeveralAddresses_givesThemAll() {
        Vertx server = Vertx.vertx();
        DatagramSocket socket = server.createDatagramSocket();
        socket.handler(query -> socket.send(
                answer(query.data()), query.sender().port(), query.sender().host()));
        await(socket.listen(0, "127.0.0.1"));
        Vertx client = Vertx.vertx(new VertxOptions()
                .setAddressResolverOptions(new AddressResolverOptions()
                        .addServer("127.0.0.1:" + socket.localAddress().port())
                        .setSearchDomains(List.of())));
        try {
            assertThat(await(new DnsResolver(client).resolve("provider.test")))
                    .extracting(address -> NetUtil.toAddressString(address))
                    .containsExactlyInAnyOrder("192.0.2.1", "192.0.2.2", "2001:db8::1");
        } finally {
            await(client.close());
            await(server.close());
        }
    }

    private static Buffer answer(Buffer query) {
        int nameEnd = HEADER_BYTES;
        while (query.getByte(nameEnd) != 0) {
            nameEnd++;
        }
        short type = query.getShort(nameEnd + 1);
        List<byte[]> addresses = (type == TYPE_A ? Stream.of("192.0.2.1", "192.0.2.2") : Stream.of("2001:db8::1"))
                .map(NetUtil::createByteArrayFromIpAddressString)
                .toList();
        // The query's id and question, flagged as a response, with the counts of its records.
        Buffer reply = query.getBuffer(0, nameEnd + 5)
                .copy()
                .setUnsignedShort(2, 0x8180)
                .setUnsignedShort(6, addresses.size())
                .setInt(8, 0);
        for (byte[] address : addresses) {
            // A pointer to the question's name, the type, class IN, the time to live, and the address.
            reply.appendUnsignedShort(0xC000 + HEADER_BYTES)
                    .appendShort(type)
                    .appendUnsignedShort(1)
                    .appendInt(60)
                    .appendUnsignedShort(address.length)
                    .appendBytes(address);
        }
        return reply;
    }

    private static <T> T await(Future<T> future) {
        return future.toCompletionStage().toCompletableFuture().join();
    }
}
