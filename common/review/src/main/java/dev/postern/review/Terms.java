package dev.postern.review;

import dev.postern.spec.admission.Admitted;
import dev.postern.spec.admission.Narrowing;

/** A version of an Assistant, with the limits that a Captain puts on it. */
public record Terms(Admitted artifact, Narrowing narrowing) {}
