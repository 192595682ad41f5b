package dev.postern.executor;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.postern.spec.request.HumanRequest;

/** How an attempt ended when it kept to the protocol. Everything here has been screened. */
public sealed interface Ending {
    /** A result that is within its bounds and the output schema. */
    record Result(ObjectNode value) implements Ending {}

    /** The Action's own account of a failure, redacted. It proves nothing about side effects. */
    record Failure(ObjectNode failure) implements Ending {}

    /** The Action needs a person, and may ask this next. */
    record Request(HumanRequest request) implements Ending {}

    /** The Action says that the provider refused this Stored Input. */
    record Rejection(String storedInput) implements Ending {}
}
