package dev.postern.spec.route;

import dev.postern.spec.text.Grammar;
import dev.postern.spec.text.Rule;
import java.util.List;
import java.util.Optional;

/**
 * An operation of one of the Space's Services. It is written as a request to a name that never resolves, so that routes,
 * rules, approvals and the journal treat it as they do a provider call.
 */
public record ServiceOperation(String service, String operation) {
    /** Those that manage credentials and Capsules are the Captain's and the Space's alone. */
    public static final Rule GRANTABLE = Grammar.length(80)
            .and(Rule.matching(
                    "(?!credentials?\\.|capsule\\.)[a-z][a-z0-9-]*(\\.[a-z][a-z0-9-]*)+",
                    "must be an operation such as r2.list, and none of credential.* or capsule.*"));

    private static final String SUFFIX = ".service.invalid";

    public static boolean isHost(String host) {
        return host.endsWith(SUFFIX);
    }

    public static Optional<ServiceOperation> of(String host, String target) {
        return Optional.of(host)
                .filter(ServiceOperation::isHost)
                .map(name -> new ServiceOperation(
                        name.substring(0, name.length() - SUFFIX.length()),
                        target.replaceFirst("\\?.*", "").substring(1).replace('/', '.')));
    }

    public ActionRoute route(Method method) {
        return new ActionRoute(method, service + SUFFIX, new PathTemplate(path()), List.of(), Optional.empty());
    }

    /** Below the Capsule's own path at the Service. */
    public String path() {
        return "/" + operation.replace('.', '/');
    }
}
