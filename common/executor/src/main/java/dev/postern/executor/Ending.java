package dev.postern.executor;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.postern.spec.request.HumanRequest;
import java.util.Optional;

/** How an attempt ended when it kept to the protocol. Everything here has been screened. */
public sealed interface Ending {
    /** A result that is within its bounds and the output schema. */
    record Result(ObjectNode value) implements Ending {}

    /** The Action's own account of a failure, redacted. It proves nothing about side effects. */
    record Failure(ObjectNode failure) implements Ending {}

    /** The Action needs a person, and may ask this next. */
    record Request(HumanRequest request) implements Ending {}

    /**
     * The host ended the attempt at a call that needs an approval.
     *
     * @param rule the sentence of the rule that asks, if it is not the Team's default
     */
    record Held(JsonNode frame, Optional<String> rule) implements Ending {}

    /** The Action says that the provider refused this Stored Input. */
    record Rejection(String storedInput) implements Ending {}
}
