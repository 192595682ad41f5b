package dev.postern.credential.r2;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.postern.spec.json.StrictJson;
import org.junit.jupiter.api.Test;

class AccessKeyTest {
    private static final String ACCOUNT = "0".repeat(32);

    private final ObjectNode values = StrictJson.object()
            .put("account_id", ACCOUNT)
            .put("bucket", "reports")
            .put("access_key_id", "a".repeat(32))
            .put("secret_access_key", "b".repeat(64));

    @Test
    void endpoint_namesTheJurisdictionIfThereIsOne() {
        assertThat(AccessKey.of(values).endpoint()).hasHost(ACCOUNT + ".r2.cloudflarestorage.com");
        assertThat(AccessKey.of(values.put("jurisdiction", "eu")).endpoint())
                .hasHost(ACCOUNT + ".eu.r2.cloudflarestorage.com");
    }

    @Test
    void jurisdiction_thatCouldNameAnotherHost_isRefused() {
        assertThatThrownBy(() -> AccessKey.of(values.put("jurisdiction", "example.com/")))
                .hasMessageContaining("eu, us or fedramp");
    }
}
