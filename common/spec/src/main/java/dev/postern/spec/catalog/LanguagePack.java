package dev.postern.spec.catalog;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.postern.spec.finding.Finding;
import dev.postern.spec.finding.RejectedException;
import dev.postern.spec.json.CanonicalJson;
import dev.postern.spec.json.MalformedJsonException;
import dev.postern.spec.json.Members;
import dev.postern.spec.json.StrictJson;
import dev.postern.spec.value.Digest;
import dev.postern.spec.value.InvalidValueException;
import java.util.Arrays;
import java.util.List;
import java.util.function.BiFunction;

/** The translations of one catalog, each held to the placeholders and the length of its English message. */
public final class LanguagePack {
    public static final String FILE = "shimpz.pack.json";
    public static final List<String> LOCALES = List.of("ar", "de", "es", "fr", "ja", "pt", "zh");
    /** The policy of text that stays English. */
    public static final Digest UNTRANSLATED = Digest.of(CanonicalJson.write(StrictJson.object()
            .put("format", "shimpz-local-translation-policy-v1")
            .put("source", "english-source-text")));

    /** The pack of {@link Catalog#EMPTY}. */
    public static final LanguagePack EMPTY = new LanguagePack(StrictJson.object(), Catalog.EMPTY.digest());

    private static final String FORMAT = "assistant-language-pack-v1";
    private static final int MAX_BYTES = 2_097_152;

    private final JsonNode locales;
    private final Digest digest;

    private LanguagePack(JsonNode locales, Digest digest) {
        this.locales = locales;
        this.digest = digest;
    }

    /** The pack that repeats the English text in every locale. */
    public static byte[] untranslated(Catalog catalog) {
        return write(catalog, UNTRANSLATED, (locale, message) -> message.template());
    }

    /** The pack with a template for each locale and message. It has yet to pass {@link #verify}. */
    public static byte[] write(Catalog catalog, Digest policy, BiFunction<String, Message, String> templates) {
        ObjectNode pack = StrictJson.object()
                .put("catalog", catalog.digest().value())
                .put("format", FORMAT)
                .put("policy", policy.value());
        ObjectNode locales = pack.putObject("locales");
        for (String locale : LOCALES) {
            ObjectNode byId = locales.putObject(locale);
            catalog.messages().forEach(message -> byId.put(message.id(), templates.apply(locale, message)));
        }
        return CanonicalJson.write(pack);
    }

    /** Throws {@link RejectedException} with the first rule that the pack breaks. */
    public static LanguagePack verify(byte[] bytes, Catalog catalog) {
        require(bytes.length <= MAX_BYTES, "pack_bytes", "the pack must have at most " + MAX_BYTES + " bytes");
        JsonNode pack = canonical(bytes);
        require(
                declaredCatalog(pack).equals(catalog.digest()),
                "pack_catalog",
                "the pack was made for another catalog; build the Assistant again");
        JsonNode locales = pack.get("locales");
        for (String locale : LOCALES) {
            JsonNode templates = locales.get(locale);
            require(
                    templates.size() == catalog.messages().size()
                            && catalog.messages().stream().allMatch(message -> templates.has(message.id())),
                    "pack_incomplete",
                    "locales." + locale + " must have every message of the catalog and no other");
        }
        for (String locale : LOCALES) {
            for (Message message : catalog.messages()) {
                check(locales.get(locale).get(message.id()), message, "locales." + locale + "." + message.id());
            }
        }
        return new LanguagePack(locales, Digest.of(bytes));
    }

    public Digest digest() {
        return digest;
    }

    /** As {@link Message#render}, in this locale; in English if the pack does not carry it. */
    public String render(String locale, Message message, JsonNode values) {
        return message.render(locales.path(locale).path(message.id()).asText(message.template()), values);
    }

    private static JsonNode canonical(byte[] bytes) {
        try {
            JsonNode pack = StrictJson.parse(bytes);
            require(
                    Arrays.equals(bytes, CanonicalJson.write(pack)),
                    "pack_encoding",
                    "the pack must be canonical JSON: sorted members, no whitespace and no final newline");
            return pack;
        } catch (MalformedJsonException e) {
            throw refusal("pack_encoding", String.valueOf(e.getMessage()));
        }
    }

    /** Checks the pack's shape on the way. */
    private static Digest declaredCatalog(JsonNode pack) {
        try {
            Members members = Members.of(pack, "catalog", "format", "locales", "policy");
            require(members.text("format").equals(FORMAT), "pack_shape", "\"format\" must be " + FORMAT);
            Members locales = Members.of(members.object("locales"), LOCALES.toArray(String[]::new));
            LOCALES.forEach(locales::object);
            Digest unusedPolicy = new Digest(members.text("policy"));
            return new Digest(members.text("catalog"));
        } catch (MalformedJsonException e) {
            throw refusal("pack_shape", String.valueOf(e.getMessage()));
        } catch (InvalidValueException e) {
            throw refusal("pack_shape", "\"catalog\" and \"policy\" must be digests; " + e.getMessage());
        }
    }

    private static void check(JsonNode translation, Message message, String place) {
        require(translation.isTextual(), "public_text", place + " must be a string");
        message.translationFault(translation.textValue()).ifPresent(fault -> {
            throw refusal(fault.code(), place + " " + fault.rule());
        });
    }

    private static void require(boolean holds, String code, String message) {
        if (!holds) {
            throw refusal(code, message);
        }
    }

    private static RejectedException refusal(String code, String message) {
        return new RejectedException(new Finding(code, FILE, message));
    }
}
