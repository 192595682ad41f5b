package dev.postern.controller.driver;

import dev.postern.service.problem.ProblemException;
import dev.postern.spec.value.Secret;
import java.util.List;

/** A Service's answer other than 200. Its text might quote a value, so it can be searched but not read. */
final class ServiceRefusal extends ProblemException {
    private static final long serialVersionUID = 1L;

    private final transient Secret said;

    ServiceRefusal(ProblemException problem, Secret said) {
        super(problem.status(), problem.code(), problem.detail());
        this.said = said;
    }

    boolean mentions(String word) {
        return List.of(said.reveal().split("\\W+", -1)).contains(word);
    }
}
