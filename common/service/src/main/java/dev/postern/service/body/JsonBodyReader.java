package dev.postern.service.body;

import dev.postern.service.problem.ProblemException;
import dev.postern.spec.json.StrictJson;
import jakarta.ws.rs.Consumes;
import jakarta.ws.rs.core.MediaType;
import jakarta.ws.rs.core.MultivaluedMap;
import jakarta.ws.rs.ext.MessageBodyReader;
import jakarta.ws.rs.ext.Provider;
import java.io.IOException;
import java.io.InputStream;
import java.lang.annotation.Annotation;
import java.lang.reflect.Type;

/** Reads a {@link JsonBody}. An empty body is read as {@code {}}, so that errors name the missing member. */
@Provider
@Consumes({MediaType.APPLICATION_JSON, MediaType.WILDCARD})
public final class JsonBodyReader implements MessageBodyReader<JsonBody> {

    @Override
    public boolean isReadable(Class<?> type, Type genericType, Annotation[] annotations, MediaType mediaType) {
        return type == JsonBody.class;
    }

    @Override
    public JsonBody readFrom(
            Class<JsonBody> type,
            Type genericType,
            Annotation[] annotations,
            MediaType mediaType,
            MultivaluedMap<String, String> headers,
            InputStream body)
            throws IOException {
        int limit = BodyLimit.of(type, annotations).orElseThrow().maxBytes();
        byte[] bytes = body.readAllBytes();
        if (bytes.length > limit) {
            throw new ProblemException(413, "body-too-large", "The request body is over " + limit + " bytes.");
        }
        if (bytes.length == 0) {
            return new JsonBody(StrictJson.object());
        }
        if (!MediaType.APPLICATION_JSON.equalsIgnoreCase(mediaType.getType() + "/" + mediaType.getSubtype())) {
            throw new ProblemException(415, "unsupported-media-type", "Send Content-Type: application/json.");
        }
        return new JsonBody(StrictJson.parseRequest(bytes));
    }
}
