package dev.postern.service.body;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * The limit of a body that is held in memory; without it, a {@link JsonBody} may have 64 KiB. The route is given at most
 * one byte more, which tells it that the body was too long. {@code quarkus.http.limits.max-body-size} must allow it too.
 */
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.PARAMETER)
public @interface MaxBytes {
    int value();

    /** False for a body that is never parsed as JSON, and so takes less memory. */
    boolean json() default true;
}
