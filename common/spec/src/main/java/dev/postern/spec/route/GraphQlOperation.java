package dev.postern.spec.route;

import dev.postern.spec.json.MalformedJsonException;
import dev.postern.spec.json.Members;
import dev.postern.spec.json.StrictJson;
import graphql.GraphQLException;
import graphql.language.Field;
import graphql.language.OperationDefinition;
import graphql.language.SelectionSet;
import graphql.parser.Parser;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * What a GraphQL request does or, in a route, what it may do.
 *
 * @param mutations the root fields of a mutation; none for a query
 */
public record GraphQlOperation(List<String> mutations) {
    private static final Pattern JSON =
            Pattern.compile("application/json\\s*(;\\s*charset=utf-8)?", Pattern.CASE_INSENSITIVE);

    public GraphQlOperation {
        mutations = mutations.stream().distinct().sorted().toList();
    }

    /** Empty unless the body is JSON with exactly one query or mutation, so that no server can choose another. */
    public static Optional<GraphQlOperation> read(String contentType, byte[] body) {
        List<OperationDefinition> operations;
        try {
            Members request = Members.of(StrictJson.parse(body), "query", "variables", "operationName");
            operations = Parser.parse(request.text("query")).getDefinitionsOfType(OperationDefinition.class);
        } catch (MalformedJsonException | GraphQLException e) {
            return Optional.empty();
        }
        if (operations.size() != 1 || !JSON.matcher(contentType.strip()).matches()) {
            return Optional.empty();
        }
        SelectionSet root = operations.get(0).getSelectionSet();
        List<String> fields = root.getSelectionsOfType(Field.class).stream()
                .map(Field::getName)
                .toList();
        return switch (operations.get(0).getOperation()) {
            case QUERY -> Optional.of(new GraphQlOperation(List.of()));
            // A fragment could bring in other fields.
            case MUTATION ->
                Optional.of(new GraphQlOperation(fields))
                        .filter(named -> fields.size() == root.getSelections().size());
            case SUBSCRIPTION -> Optional.empty();
        };
    }

    public boolean isQuery() {
        return mutations.isEmpty();
    }

    public boolean covers(GraphQlOperation other) {
        return isQuery() == other.isQuery() && mutations.containsAll(other.mutations);
    }
}
