package dev.postern.spec.call;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.postern.spec.route.Method;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * One request to a provider. Once credentials are placed it holds their values, so it prints only method and host.
 *
 * @param target the path and raw query, to be sent byte for byte
 * @param timeout the Action's own limit, which runs from sending
 */
public record ProviderRequest(
        Method method, String host, String target, List<Header> headers, ByteBuffer body, Optional<Duration> timeout) {
    public ProviderRequest {
        headers = List.copyOf(headers);
    }

    @Override
    public ByteBuffer body() {
        return body.asReadOnlyBuffer();
    }

    /** Decoded. A provider may read {@code +} as a space, but no credential's name holds one, so that cannot clash. */
    public List<String> queryNames() {
        int mark = target.indexOf('?');
        return mark < 0
                ? List.of()
                : Stream.of(target.substring(mark + 1).split("&", -1))
                        .map(piece ->
                                new String(Percent.decode(piece.split("=", 2)[0].getBytes(ISO_8859_1)), ISO_8859_1))
                        .toList();
    }

    ProviderRequest withHeader(Header header) {
        return new ProviderRequest(
                method,
                host,
                target,
                Stream.concat(headers.stream(), Stream.of(header)).toList(),
                body,
                timeout);
    }

    ProviderRequest withParameter(String name, String value) {
        return new ProviderRequest(
                method,
                host,
                target + (target.contains("?") ? '&' : '?') + name + '=' + Percent.encode(value),
                headers,
                body,
                timeout);
    }

    @Override
    public String toString() {
        return method + " " + host;
    }
}
