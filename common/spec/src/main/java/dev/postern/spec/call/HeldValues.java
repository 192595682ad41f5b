package dev.postern.spec.call;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.postern.spec.call.Decision.Admitted;
import dev.postern.spec.call.Decision.Denied;
import dev.postern.spec.manifest.Credential;
import dev.postern.spec.manifest.Provider;
import dev.postern.spec.manifest.StoredInput;
import dev.postern.spec.value.Secret;
import java.security.GeneralSecurityException;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;

/** The opened values of one attempt. Build one for a single call or frame and let it go. */
public final class HeldValues {
    private final List<Credential> inputs;
    private final Map<String, Secret> values;

    /** {@code values} is keyed by {@link Credential#key}, and lacks any of {@code inputs} that was removed since the attempt began. */
    public HeldValues(List<? extends Credential> inputs, Map<String, Secret> values) {
        this.inputs = List.copyOf(inputs);
        this.values = Map.copyOf(values);
    }

    /** The same call with its credentials in their slots, or the reason why one cannot be placed. */
    public Decision place(Admitted call) {
        ProviderRequest request = call.request();
        List<Header> headers = new ArrayList<>(request.headers());
        StringBuilder target = new StringBuilder(request.target());
        for (Credential input : call.credentials()) {
            Optional<String> placed = placed(input);
            if (placed.isEmpty()) {
                return input instanceof Provider
                        ? new Denied(CallOutcome.CREDENTIAL_MISSING, input.title() + " is not connected")
                        : Denied.missing(
                                values.containsKey(input.key()) ? input.hmac().orElseThrow() : input.key());
            }
            String name = input.slot().name();
            switch (input.slot().location()) {
                case HEADER -> {
                    Header header = new Header(name, placed.get());
                    if (!header.isSendable()) {
                        return Denied.refused(
                                input.title()
                                        + " holds a control or non-Latin-1 character, which a header cannot carry; set it again");
                    }
                    headers.add(header);
                }
                case QUERY ->
                    target.append(target.indexOf("?") < 0 ? '?' : '&')
                            .append(name)
                            .append('=')
                            .append(Percent.encode(placed.get()));
            }
        }
        return new Admitted(
                new ProviderRequest(
                        request.method(),
                        request.host(),
                        target.toString(),
                        headers,
                        request.body(),
                        request.timeout()),
                call.credentials(),
                call.reason());
    }

    /** Each stored value, what a provider may take it for, and each signature made from one. */
    List<String> secrets() {
        return inputs.stream().flatMap(this::secretsOf).distinct().toList();
    }

    /** The keys of the credentials for whose secrets {@code found} holds. */
    List<String> keysWhere(Predicate<List<String>> found) {
        return inputs.stream()
                .filter(input -> found.test(secretsOf(input).toList()))
                .map(Credential::key)
                .toList();
    }

    private Stream<String> secretsOf(Credential input) {
        // A value that an earlier release stored was not cleaned then.
        Stream<String> cleaned = input instanceof StoredInput declared
                ? Stream.ofNullable(values.get(input.key()))
                        .flatMap(value -> StoredValue.of(declared, value).echoes())
                : Stream.empty();
        return Stream.of(stored(input.key()).stream(), cleaned, unprefixed(input).stream())
                .flatMap(each -> each)
                .filter(secret -> !secret.isEmpty());
    }

    /** Each value as it is sent, scheme included. */
    List<String> placedValues() {
        return inputs.stream().flatMap(input -> placed(input).stream()).toList();
    }

    private Optional<String> placed(Credential input) {
        return unprefixed(input)
                .map(value -> input.scheme().map(scheme -> scheme + " " + value).orElse(value));
    }

    private Optional<String> unprefixed(Credential input) {
        Optional<String> value = stored(input.key());
        if (input instanceof StoredInput declared && StoredValue.isSentAsHeader(declared)) {
            return value.map(
                    text -> StoredValue.of(declared, new Secret(text)).secret().reveal());
        }
        return input.hmac().isEmpty()
                ? value
                : value.flatMap(key -> stored(input.hmac().get()).map(message -> sign(key, message)));
    }

    private Optional<String> stored(String id) {
        return Optional.ofNullable(values.get(id)).map(Secret::reveal);
    }

    private static String sign(String key, String message) {
        try {
            Mac mac = Mac.getInstance("HmacSHA256");
            mac.init(new SecretKeySpec(key.getBytes(UTF_8), mac.getAlgorithm()));
            return HexFormat.of().formatHex(mac.doFinal(message.getBytes(UTF_8)));
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException("every Java platform has HMAC-SHA256", e);
        }
    }
}
