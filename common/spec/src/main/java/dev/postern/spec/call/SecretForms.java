package dev.postern.spec.call;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.postern.spec.text.Percent;
import java.util.Base64;
import java.util.HexFormat;
import java.util.LinkedHashSet;
import java.util.Set;

/** The spellings in which a provider is likely to repeat a value. */
final class SecretForms {
    private SecretForms() {}

    static Set<String> of(String value) {
        byte[] bytes = value.getBytes(UTF_8);
        String asciiJson = JsonEscapes.escape(value, true);
        String percent = Percent.encode(value);
        Set<String> forms = new LinkedHashSet<>();
        forms.add(value);
        forms.add(HexFormat.of().formatHex(bytes));
        forms.add(asciiJson);
        forms.add(JsonEscapes.escape(value, false));
        forms.add(asciiJson.replace("/", "\\/"));
        forms.add(percent);
        forms.add(percent.replace("%20", "+"));
        // Form encoders differ in what they escape. Once the escapes are decoded, this is what each has written.
        forms.add(value.replace(' ', '+'));
        for (int offset = 0; offset < 3; offset++) {
            String standard = base64(bytes, offset);
            forms.add(standard);
            forms.add(standard.replace('+', '-').replace('/', '_'));
        }
        forms.remove("");
        return forms;
    }

    /** The base64 characters that depend on the value alone, when it starts {@code offset} bytes into a group of 3. */
    private static String base64(byte[] value, int offset) {
        byte[] shifted = new byte[offset + value.length];
        System.arraycopy(value, 0, shifted, offset, value.length);
        int from = (4 * offset + 2) / 3;
        int to = 4 * shifted.length / 3;
        return from < to ? Base64.getEncoder().encodeToString(shifted).substring(from, to) : "";
    }
}
