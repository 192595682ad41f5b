package dev.postern.e2e.wrap;

import static org.assertj.core.api.Assertions.assertThat;

import dev.postern.e2e.harness.Fixture;
import dev.postern.e2e.harness.S3Server;
import dev.postern.e2e.harness.Space;
import dev.postern.e2e.harness.Team;
import dev.postern.e2e.harness.UsesSpace;
import dev.postern.spec.admission.Bindings;
import dev.postern.spec.admission.Narrowing;
import dev.postern.spec.route.Pins;
import io.restassured.response.Response;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;

@UsesSpace
class SdkRelayTest {
    @Test
    void boto3_readsAndWritesMinio_besideCtxFetch(Space space) {
        Map<String, String> key = space.s3().newKey();
        Team team = space.newTeam();
        team.captain()
                .body(Map.of(
                        "name",
                        "store",
                        "kind",
                        "aws-sigv4",
                        "hosts",
                        List.of(S3Server.HOST),
                        "values",
                        Map.of(
                                "access_key_id",
                                key.get("access_key_id"),
                                "secret_access_key",
                                key.get("secret_access_key"),
                                "region",
                                "auto",
                                "service",
                                "s3")))
                .post(team.path("/connections"))
                .then()
                .statusCode(200);
        team.install(
                Fixture.named("store", S3Server.HOST)
                        .storedInput(
                                "key",
                                S3Server.HOST,
                                "header = \"Authorization\"\nroutes = [{ method = \"GET\", path = \"/*\" }]")
                        .file(
                                "pyproject.toml",
                                "[project]\nname = \"store\"\nversion = \"1.0.0\"\nrequires-python = \">=3.11\"\ndependencies = [\"shimpz==0.7.2\", \"boto3>=1.36\"]\n")
                        .file(
                                "postern.toml",
                                "relay = true\n[actions.copy]\nroutes = [\"GET /{bucket}/{key+}\", \"HEAD /{bucket}/{key+}\", \"PUT /{bucket}/{key+}\"]\n")
                        .action("copy", """
            from typing import TypedDict
            import boto3
            from botocore.exceptions import ClientError
            from shimpz import Context, action
            class Seen(TypedDict):
                text: str
            @action(description="Copy.", effect="mutating", stored_inputs=["key"], human_requests=["input:password"])
            async def run(bucket: str, *, ctx: Context) -> Seen:
                s3 = boto3.client("s3", endpoint_url="https://s3.example.com", region_name="auto")
                where = {"Bucket": bucket, "Key": "notes/a b.txt"}
                s3.put_object(Body=b"Signed.", **where)
                seen = [s3.get_object(**where)["Body"].read().decode(), str(s3.head_object(**where)["ContentLength"])]
                seen.append((await ctx.fetch("GET", f"https://s3.example.com/{bucket}/notes/a%20b.txt")).text())
                try:
                    s3.delete_object(**where)
                except ClientError as error:
                    seen.append(str(error.response["ResponseMetadata"]["HTTPStatusCode"]))
                return {"text": " ".join(seen)}
            """),
                new Narrowing(
                        Optional.empty(),
                        false,
                        List.of(),
                        Pins.NONE,
                        List.of(),
                        Bindings.parse(List.of("key=store"))));

        Response done = team.invoke("store", "copy", Map.of("bucket", key.get("bucket")));

        assertThat(done.<String>path("result.text")).as(done.asString()).isEqualTo("Signed. 7 Signed. 403");
        assertThat(space.s3().signedWith(key.get("access_key_id"))).containsExactly("PUT", "GET", "HEAD", "GET");
    }
}
