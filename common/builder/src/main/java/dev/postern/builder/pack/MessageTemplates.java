package dev.postern.builder.pack;

import static java.util.stream.Collectors.toUnmodifiableMap;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.postern.spec.catalog.LanguagePack;
import dev.postern.spec.catalog.Message;
import dev.postern.spec.json.StrictJson;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** One message's templates by locale, as a model answers them and the cache keeps them. */
final class MessageTemplates {
    private MessageTemplates() {}

    /** Anything but a string under a known locale is dropped. */
    static Map<String, String> fromJson(JsonNode byLocale) {
        return LanguagePack.LOCALES.stream()
                .filter(locale -> byLocale.path(locale).isTextual())
                .collect(toUnmodifiableMap(
                        locale -> locale, locale -> byLocale.get(locale).textValue()));
    }

    static JsonNode toJson(Map<String, String> templates) {
        ObjectNode byLocale = StrictJson.object();
        templates.forEach(byLocale::put);
        return byLocale;
    }

    /** What keeps them out of a pack, in words that repeat none of them. */
    static List<String> faults(Map<String, String> templates, Message message) {
        List<String> faults = new ArrayList<>();
        for (String locale : LanguagePack.LOCALES) {
            String template = templates.get(locale);
            if (template == null) {
                faults.add(locale + " is missing");
            } else {
                message.translationFault(template).ifPresent(fault -> faults.add(locale + " " + fault.rule()));
            }
        }
        return faults;
    }
}
