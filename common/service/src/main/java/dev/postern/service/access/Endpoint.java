package dev.postern.service.access;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** Declares what a route does and who may call it. A route without this stops the Service from starting. */
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.METHOD)
public @interface Endpoint {
    /** The name under {@code capabilities.operations}. One that the manifest leaves out does not run. */
    String name();

    /** The roles that may call it, such as {@link Caller#CONTROLLER}. */
    String[] callers();

    /** Whether it can change state. If so it is audited before it runs, and again with its result. */
    boolean mutates() default false;

    /** Whether it runs even if the manifest leaves it out. Service Spec v1 allows that for principal management alone. */
    boolean implied() default false;
}
