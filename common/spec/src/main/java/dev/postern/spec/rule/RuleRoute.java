package dev.postern.spec.rule;

import dev.postern.spec.call.ProviderRequest;
import dev.postern.spec.route.ActionRoute;
import dev.postern.spec.route.Method;
import dev.postern.spec.route.PathTemplate;
import dev.postern.spec.route.Pins;
import dev.postern.spec.text.Grammar;
import dev.postern.spec.value.InvalidValueException;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The route of a rule, in which {@code *} stands for text within one segment and {@code **} for several segments.
 *
 * @param method absent for any
 * @param host absent for any
 */
public record RuleRoute(String text, Optional<Method> method, Optional<String> host, PathTemplate path) {
    private static final Pattern TEXT = Pattern.compile("(?:(\\S+) +)?(?:https://([^/]+))?(/\\S*)");
    private static final Pattern WILDCARD = Pattern.compile("\\*\\*?");

    /** A fault follows the word "route". */
    static RuleRoute parse(String given) {
        Matcher route = TEXT.matcher(given.strip());
        String method = route.matches() ? Objects.toString(route.group(1), "*").toUpperCase(Locale.ROOT) : "";
        if (!method.equals("*") && Method.named(method).isEmpty()) {
            throw new InvalidValueException("must be a method and a path, such as 'POST /repos/*/*/issues'");
        }
        if (route.group(3).contains("?")) {
            throw new InvalidValueException("must have no query; use a condition such as query.state=open");
        }
        Optional<String> host = Optional.ofNullable(route.group(2)).map(name -> name.toLowerCase(Locale.ROOT));
        if (host.filter(name -> !Grammar.isAuthority(name)).isPresent()) {
            throw new InvalidValueException("must have a host such as api.example.com, or none");
        }
        String template = WILDCARD.matcher(route.group(3))
                .replaceAll(found -> "{-" + found.start() + (found.group().length() == 2 ? "+}" : "}"));
        return new RuleRoute(
                method + " " + host.map(name -> "https://" + name).orElse("") + route.group(3),
                Method.named(method),
                host,
                new PathTemplate(template));
    }

    /** The parameters under each reading that matches. With {@code doubting}, a reading that only some provider might take counts. */
    List<Map<String, String>> matches(RequestFields fields, boolean doubting) {
        ProviderRequest request = fields.call().request();
        if (!reaches(request.method(), request.host(), doubting)) {
            return List.of();
        }
        if (!doubting) {
            return path.match(fields.path()).stream().toList();
        }
        return fields.path().fault().isPresent() ? List.of(Map.of()) : path.looseMatches(fields.path());
    }

    boolean covers(ActionRoute route) {
        return reaches(route.method(), route.host(), true) && path.covers(Pins.NONE, route.path(), Pins.NONE);
    }

    boolean reaches(Method requested, String requestedHost, boolean doubting) {
        return host.map(requestedHost::equals).orElse(true)
                && method.map(own -> own == requested || (doubting && own.isRead() && requested.isRead()))
                        .orElse(true);
    }
}
