package dev.postern.spec.schema;

import com.fasterxml.jackson.databind.JsonNode;
import com.networknt.schema.SchemaLocation;
import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SchemaRegistryConfig;
import com.networknt.schema.dialect.Dialect;
import com.networknt.schema.dialect.Dialects;
import com.networknt.schema.regex.JDKRegularExpressionFactory;
import com.networknt.schema.regex.RegularExpressionFactory;
import dev.postern.spec.finding.Finding;
import dev.postern.spec.finding.RejectedException;
import dev.postern.spec.json.JsonMeasure;
import dev.postern.spec.json.StrictJson;
import dev.postern.spec.text.Unicode;
import java.util.List;

/** An Action's input or output schema, admitted and compiled. It is safe to share between threads. */
public final class Schema {
    private static final int MAX_BYTES = 131_072;
    private static final int MAX_VALUES = 4096;
    private static final Dialect DIALECT = Dialect.builder(Dialects.getDraft202012())
            .keyword(new ExactMultiple())
            .build();
    /** The library's own copy; its two patterns are trusted. */
    private static final com.networknt.schema.Schema META_SCHEMA =
            registry(JDKRegularExpressionFactory.getInstance()).getSchema(SchemaLocation.of(SchemaDialect.DRAFT));

    private final com.networknt.schema.Schema validator;
    private final Violations violations;

    private Schema(Assertions assertions) {
        validator = registry(SafePattern::new).getSchema(assertions.schema());
        violations = new Violations(assertions.schema(), assertions.propertyNames()::contains);
    }

    /** Throws {@link RejectedException}, whose messages each start with a JSON pointer into the schema. */
    public static Schema compile(JsonNode schema) {
        List<String> faults = faults(schema, false);
        if (!faults.isEmpty()) {
            throw new RejectedException(faults.stream()
                    .map(fault -> new Finding("schema_invalid", "shimpz.contract.json", fault))
                    .toList());
        }
        return new Schema(new Assertions(schema));
    }

    /** Why a schema cannot be an imported Action's. Its objects may be open, unlike those of Spec v1. */
    public static List<String> faultsOfOpen(JsonNode schema) {
        return faults(schema, true);
    }

    /** For a schema that has had no {@link #faultsOfOpen}. */
    public static Schema ofChecked(JsonNode schema) {
        return new Schema(new Assertions(schema));
    }

    public static boolean fitsBounds(JsonNode schema) {
        return JsonMeasure.valueCount(schema) <= MAX_VALUES && StrictJson.write(schema).length <= MAX_BYTES;
    }

    public static boolean isPattern(String pattern) {
        return SafePattern.fault(pattern).isEmpty();
    }

    /**
     * Up to ten violations such as {@code /labels/2: must have at most 50 characters}; none if the payload is valid.
     * They repeat nothing of the payload, not even a member name that the schema does not declare.
     */
    public List<String> validate(JsonNode payload) {
        if (!isWellFormed(payload)) {
            return atRoot("has a string or member name with a lone surrogate, which is not Unicode text");
        }
        return Evaluation.run(validator, Assertions.withPlainIntegers(payload))
                .map(violations::describe)
                .orElseGet(
                        () -> atRoot("takes too much work to check against the schema; use fewer or shorter values"));
    }

    private static List<String> faults(JsonNode schema, boolean open) {
        if (!fitsBounds(schema)) {
            return atRoot("must have at most " + MAX_VALUES + " JSON values and " + MAX_BYTES + " bytes");
        }
        if (!isWellFormed(schema)) {
            return atRoot("has a lone surrogate, which is not Unicode text");
        }
        List<String> malformed = Evaluation.run(META_SCHEMA, schema)
                .map(new Violations(META_SCHEMA.getSchemaNode(), name -> true)::describe)
                .orElseGet(() -> atRoot("takes too much work to check; simplify it"));
        return malformed.isEmpty() ? SchemaDialect.faults(schema, open) : malformed;
    }

    private static SchemaRegistry registry(RegularExpressionFactory patterns) {
        return SchemaRegistry.withDefaultDialect(
                DIALECT,
                registry -> registry.schemaLoader(loader -> loader.fetchRemoteResources(false))
                        .schemaRegistryConfig(SchemaRegistryConfig.builder()
                                .regularExpressionFactory(patterns)
                                // In place of resource bundles, which a native image would lack.
                                .messageSource((key, fallback, locale, arguments) -> key)
                                .build()));
    }

    private static boolean isWellFormed(JsonNode node) {
        if (node.isTextual()) {
            return Unicode.isWellFormed(node.textValue());
        }
        for (JsonNode child : node) {
            if (!isWellFormed(child)) {
                return false;
            }
        }
        return node.propertyStream().allMatch(member -> Unicode.isWellFormed(member.getKey()));
    }

    private static List<String> atRoot(String fault) {
        return List.of(Violations.ROOT + ": " + fault);
    }
}
