package dev.postern.service.problem;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.postern.spec.finding.Finding;
import dev.postern.spec.finding.RejectedException;
import dev.postern.spec.json.MalformedJsonException;
import dev.postern.spec.json.StrictJson;
import dev.postern.spec.value.InvalidValueException;
import jakarta.ws.rs.WebApplicationException;
import jakarta.ws.rs.core.MediaType;
import jakarta.ws.rs.core.Response;
import jakarta.ws.rs.core.UriInfo;
import org.jboss.logging.Logger;
import org.jboss.resteasy.reactive.server.ServerExceptionMapper;

/** The one place where failures become responses. */
public final class ProblemMapper {
    private static final Logger LOG = Logger.getLogger(ProblemMapper.class);

    @ServerExceptionMapper
    Response map(Throwable failure, UriInfo uri) {
        ProblemException problem = problemOf(failure);
        Response.ResponseBuilder response = Response.status(problem.status());
        problem.retryAfterSeconds().ifPresent(seconds -> response.header("Retry-After", seconds));
        problem.challenge().ifPresent(challenge -> response.header("WWW-Authenticate", challenge));
        if (CapsuleRoutes.includes(uri.getPath())) {
            return response.type(MediaType.APPLICATION_JSON)
                    .entity(StrictJson.write(StrictJson.object().put("error", problem.detail())))
                    .build();
        }
        return response.type("application/problem+json")
                .entity(StrictJson.write(problem.toJson()))
                .build();
    }

    /** What a caller may be told of a failure. An unexpected one is logged, and the caller learns nothing of it. */
    public static ProblemException problemOf(Throwable failure) {
        if (failure instanceof ProblemException problem) {
            return problem;
        }
        if (failure instanceof MalformedJsonException || failure instanceof InvalidValueException) {
            return ProblemException.badRequest("The request is invalid: " + failure.getMessage() + ".");
        }
        if (failure instanceof RejectedException rejected) {
            return new ProblemException(422, "assistant-rejected", "The Assistant was refused; see findings.")
                    .with("findings", findings(rejected));
        }
        if (failure instanceof WebApplicationException routing
                && routing.getResponse().getStatus() < 500) {
            return routingProblem(routing.getResponse().getStatus());
        }
        LOG.error("Unexpected fault", failure);
        return new ProblemException(500, "internal-error", "internal driver error");
    }

    private static ProblemException routingProblem(int status) {
        return switch (status) {
            case 404 -> new ProblemException(status, "not-found", "There is no such route.");
            case 405 -> new ProblemException(status, "method-not-allowed", "The route does not take this method.");
            case 406 -> new ProblemException(status, "not-acceptable", "The route cannot answer in that media type.");
            case 413 -> new ProblemException(status, "body-too-large", "The request body is too large.");
            case 415 -> new ProblemException(status, "unsupported-media-type", "The Content-Type is not supported.");
            default -> new ProblemException(status, "bad-request", "The request is invalid.");
        };
    }

    private static ArrayNode findings(RejectedException rejected) {
        ArrayNode findings = StrictJson.array();
        for (Finding finding : rejected.findings()) {
            ObjectNode json = findings.addObject().put("code", finding.code()).put("file", finding.file());
            finding.line().ifPresent(line -> json.put("line", line));
            json.put("message", finding.message());
        }
        return findings;
    }
}
