package dev.postern.spec.call;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import com.fasterxml.jackson.databind.node.ArrayNode;
import dev.postern.spec.json.StrictJson;
import dev.postern.spec.route.Method;
import dev.postern.spec.text.Percent;
import dev.postern.spec.value.Digest;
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

    public String url() {
        return "https://" + host + target;
    }

    public byte[] bodyBytes() {
        byte[] bytes = new byte[body.remaining()];
        body().get(bytes);
        return bytes;
    }

    public Optional<String> header(String name) {
        return headers.stream()
                .filter(header -> header.name().equals(name))
                .findFirst()
                .map(Header::value);
    }

    /** Names these very bytes: the method, the URL, the headers in their order, and the body. */
    public Digest digest() {
        ArrayNode all = StrictJson.array()
                .add(method.name())
                .add(url())
                .add(Digest.of(bodyBytes()).hex());
        headers.forEach(header -> all.add(header.spelling()).add(header.value()));
        return Digest.of(StrictJson.write(all));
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
