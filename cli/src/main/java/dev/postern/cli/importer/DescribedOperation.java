package dev.postern.cli.importer;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.postern.spec.text.Percent;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** One operation of a document, with the path item that it belongs to. */
record DescribedOperation(ApiDocument document, String method, String path, JsonNode item, JsonNode json) {
    /** A parameter at the end of a path that is named or described like this holds slashes, whether or not the document marks it. */
    private static final Pattern PATH_NAME = Pattern.compile(
            "(?:.*-)?(?:path|filepath|pathname|ref|refs|refname|branch|basehead|archive|proxy|splat|wildcard)(?:-name)?|tag(?:-name)?");

    private static final Pattern PATH_WORDS = Pattern.compile(
            "(?i)\\b(?:file ?path|path (?:of|to) (?:the|a) |(?:git|commit) ref|branch|(?:contains?|includes?|including|with) (?:forward )?slash)");
    private static final Pattern ENCODED = Pattern.compile("(?i)(?:url|percent)[- ]?encoded|%2F");
    private static final Pattern PARAMETER = Pattern.compile("\\{([+*]{0,2})([^{}]+?)([+*]{0,2})}");

    /** Its {@code operationId}, or else its method and path. */
    String name() {
        return Words.line(json.path("operationId"), 300).isEmpty()
                ? method + " " + path
                : Words.line(json.path("operationId"), 300);
    }

    /** Without a tag, the first word of the path that is no version. */
    String group() {
        return Words.id(
                json.path("tags").path(0).asText(""),
                Words.id(
                        Stream.of(path.split("/"))
                                .filter(segment -> segment.matches("(?!api$|v[0-9])[A-Za-z][^{}]*"))
                                .findFirst()
                                .orElse("")
                                .replaceFirst("\\..*", ""),
                        "other"));
    }

    String summary() {
        String summary = Stream.of("summary", "description")
                .map(member -> Words.line(json.path(member), 160))
                .filter(text -> !text.isEmpty())
                .findFirst()
                .orElse(Words.line(TextNode.valueOf(method + " " + path), 160));
        return json.path("deprecated").asBoolean() ? summary + " (deprecated)" : summary;
    }

    /** Those of the path item and its own, which take precedence. */
    List<JsonNode> parameters() {
        Map<String, JsonNode> parameters = new LinkedHashMap<>();
        Stream.of(item, json)
                .flatMap(owner -> owner.path("parameters").valueStream())
                .map(document::resolve)
                .forEach(parameter -> parameters.put(
                        parameter.path("in").asText() + " "
                                + parameter.path("name").asText(),
                        parameter));
        return List.copyOf(parameters.values());
    }

    /** The operation's own server, if it names one. */
    JsonNode server() {
        return (json.path("servers").isEmpty() ? item : json).path("servers").path(0);
    }

    /** The names in the path's braces, as the document spells them. */
    List<String> pathNames() {
        return PARAMETER.matcher(bare()).results().map(found -> found.group(2)).toList();
    }

    /** What a route can call a parameter. */
    static String routeName(String name) {
        return name.replaceAll("[^A-Za-z0-9_.-]", "_");
    }

    /** {@code parameters} tell which values may span segments. */
    String route(List<JsonNode> parameters) {
        String bare = bare();
        String template = PARAMETER.matcher(bare).replaceAll(found -> {
            JsonNode parameter = parameters.stream()
                    .filter(each -> each.path("in").asText().equals("path")
                            && each.path("name").asText().equals(found.group(2)))
                    .findFirst()
                    .orElse(MissingNode.getInstance());
            boolean marked = !(found.group(1) + found.group(3)).isEmpty()
                    || parameter.path("x-multi-segment").asBoolean()
                    || parameter.path("allowReserved").asBoolean()
                    || parameter.path("x-ms-skip-url-encoding").asBoolean();
            return "{" + routeName(found.group(2))
                    + (marked || (found.end() == bare.length() && holdsSlashes(found.group(2), parameter))
                            ? "+}"
                            : "}");
        });
        String encoded = Pattern.compile("[^!-~]+|[\\[\\];*|^\"<>`]")
                .matcher(template)
                .replaceAll(found -> Percent.encode(found.group()));
        // Some documents put a query in the path, to tell two operations apart.
        String query = Stream.of(path.replaceFirst("#.*", "")
                        .replaceFirst("^[^?]*\\??", "")
                        .split("&"))
                .filter(pair -> pair.matches("[^={}]+=[^={}]+"))
                .collect(joining("&"));
        return method + " " + encoded + (query.isEmpty() ? "" : "?" + query);
    }

    private String bare() {
        return ("/" + path.strip()).replaceFirst("[?#].*", "").replaceAll("/{2,}", "/");
    }

    private static boolean holdsSlashes(String name, JsonNode parameter) {
        String description = Words.prose(parameter.path("description"), 1_000);
        JsonNode schema = parameter.has("schema") ? parameter.path("schema") : parameter;
        return !schema.path("type").asText().matches("integer|number|boolean")
                && !ENCODED.matcher(description).find()
                && (PATH_NAME.matcher(Words.kebab(name)).matches()
                        || (PATH_WORDS.matcher(description).find()
                                && !Words.kebab(name).matches("(.*-)?(id|gid|sid|uuid)")));
    }
}
