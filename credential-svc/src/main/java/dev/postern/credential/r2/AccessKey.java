package dev.postern.credential.r2;

import com.fasterxml.jackson.databind.JsonNode;
import dev.postern.spec.value.InvalidValueException;
import dev.postern.spec.value.Secret;
import java.net.URI;
import java.util.Optional;

/** An R2 credential. The account and the bucket are narrow enough to be put in an address as they are. */
record AccessKey(String accountId, String bucket, Secret id, Secret secret, Optional<String> jurisdiction) {
    static AccessKey of(JsonNode values) {
        return new AccessKey(
                value(values, "account_id", "[0-9a-f]{32}", "32 lowercase hex digits"),
                value(values, "bucket", "[a-z0-9][a-z0-9-]{1,61}[a-z0-9]", "a bucket's name"),
                new Secret(value(values, "access_key_id", "[A-Za-z0-9_-]{16,128}", "16 to 128 letters and digits")),
                new Secret(value(values, "secret_access_key", "[0-9a-f]{64}", "64 lowercase hex digits")),
                values.optional("jurisdiction")
                        .map(given -> value(values, "jurisdiction", "eu|us|fedramp", "eu, us or fedramp")));
    }

    URI endpoint() {
        return URI.create(
                "https://" + accountId + jurisdiction.map(name -> "." + name).orElse("") + ".r2.cloudflarestorage.com");
    }

    private static String value(JsonNode values, String field, String grammar, String expectation) {
        String value = values.path(field).textValue();
        if (value == null || !value.matches(grammar)) {
            throw new InvalidValueException("the value of " + field + " must be " + expectation);
        }
        return value;
    }
}
