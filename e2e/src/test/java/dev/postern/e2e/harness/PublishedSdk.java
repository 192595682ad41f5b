package dev.postern.e2e.harness;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.postern.local.Service;
import dev.postern.local.ServiceProcess;
import dev.postern.spec.source.SourcePackage;
import java.nio.file.Path;
import java.util.Map;

/** Artifacts with the published SDK in place of ours. Each method returns the digest. */
public final class PublishedSdk {
    private PublishedSdk() {}

    public static String build(Space space, Team team, Path project) {
        assumeTrue(
                System.getenv("POSTERN_UV") != null || "true".equals(System.getenv("CI")),
                "needs uv and Python 3.14, which ./postern test provides");
        try (ServiceProcess builder = space.startReplica(Service.CONTRACT, Map.of("postern.builds.sdk", "published"))) {
            return Space.request(builder.url(), space.token(Service.CONTROLLER))
                    .contentType(SourcePackage.MEDIA_TYPE)
                    .body(SourcePackage.collect(project).bytes())
                    .post(team.path("/artifacts"))
                    .then()
                    .log()
                    .ifValidationFails()
                    .statusCode(200)
                    .extract()
                    .path("digest");
        }
    }

    public static String install(Space space, Team team, Path project) {
        return team.admit(team.captain().get(team.path("/artifacts/" + build(space, team, project))));
    }
}
