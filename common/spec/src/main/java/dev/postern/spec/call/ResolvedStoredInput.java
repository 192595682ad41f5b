package dev.postern.spec.call;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.postern.spec.manifest.StoredInput;
import dev.postern.spec.value.Secret;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** A pasted secret. {@code values} has the attempt's Stored Inputs by id, apart from any removed since it began. */
public record ResolvedStoredInput(StoredInput input, Map<String, Secret> values) implements ResolvedCredential {
    private static final int MIN_PASSWORD = 6;

    public static List<ResolvedCredential> all(List<StoredInput> inputs, Map<String, Secret> values) {
        return inputs.stream()
                .<ResolvedCredential>map(input -> new ResolvedStoredInput(input, values))
                .toList();
    }

    @Override
    public String key() {
        return input.key();
    }

    @Override
    public Verdict authenticate(Verdict.Admitted call) {
        Optional<String> value = sent();
        if (value.isEmpty()) {
            return call.lacks("Stored Input "
                    + (values.containsKey(key()) ? input.hmac().orElseThrow() : key()) + " has no value");
        }
        if (input.slot().location() == StoredInput.Location.QUERY) {
            return call.with(call.request().withParameter(input.slot().name(), value.get()));
        }
        Header header = new Header(input.slot().name(), value.get());
        return header.isSendable()
                ? call.with(call.request().withHeader(header))
                : call.refuse(input.title()
                        + " holds a control or non-Latin-1 character, which a header cannot carry; set it again");
    }

    @Override
    public Stream<String> secrets() {
        // A value that an earlier release stored was not cleaned then.
        return stored(key()).stream()
                .flatMap(value -> Stream.of(
                        Stream.of(value.reveal()),
                        StoredValue.of(input, value).echoes(),
                        unprefixed().stream(),
                        halves(value)))
                .flatMap(each -> each);
    }

    @Override
    public Optional<String> sent() {
        return unprefixed()
                .map(value -> input.scheme().map(scheme -> scheme + " " + value).orElse(value));
    }

    private Optional<String> unprefixed() {
        if (input.pair()) {
            return stored(key())
                    .map(value -> Base64.getEncoder().encodeToString(pair(value).getBytes(UTF_8)));
        }
        return stored(key())
                .flatMap(value -> input.hmac().isPresent()
                        ? stored(input.hmac().get())
                                .map(message -> value.sign(message.reveal().getBytes(UTF_8)))
                        : Optional.of((StoredValue.isSentAsHeader(input)
                                        ? StoredValue.of(input, value).secret()
                                        : value)
                                .reveal()));
    }

    /** A value with no colon is a user with no password, which is how some providers take a key. */
    private String pair(Secret value) {
        String text = StoredValue.of(input, value).secret().reveal();
        return text.contains(":") ? text : text + ":";
    }

    /** The password is a secret by itself. Where it is only a filler such as X, the user is the key. */
    private Stream<String> halves(Secret value) {
        if (!input.pair()) {
            return Stream.empty();
        }
        String[] halves = pair(value).split(":", 2);
        return halves[1].length() >= MIN_PASSWORD
                ? Stream.of(halves[1])
                : Stream.of(halves[0].length() > halves[1].length() ? halves[0] : halves[1]);
    }

    private Optional<Secret> stored(String id) {
        return Optional.ofNullable(values.get(id));
    }
}
