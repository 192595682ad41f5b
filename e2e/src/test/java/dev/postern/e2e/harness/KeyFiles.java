package dev.postern.e2e.harness;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.postern.crypto.KeyRing;
import dev.postern.local.PrivateFiles;
import dev.postern.local.Service;
import dev.postern.spec.json.StrictJson;
import io.restassured.response.Response;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;

/** The key files of the controller and of credential-svc, edited as an operator would in a rotation. */
public final class KeyFiles {
    private static final List<Service> SERVICES = List.of(Service.CONTROLLER, Service.CREDENTIAL);

    private KeyFiles() {}

    public static void activate(Space space, String newKey) throws IOException {
        edit(
                space,
                file -> file.put("active", newKey)
                        .withObjectProperty("keys")
                        .set(newKey, StrictJson.parse(KeyRing.generate()).at("/keys/k1")));
    }

    public static void keepOnly(Space space, String key) throws IOException {
        edit(space, file -> file.withObjectProperty("keys").retain(key));
    }

    /** Whether a resealing left every record under this key. */
    public static boolean allUnder(String key, Response report) {
        return SERVICES.stream()
                .allMatch(service -> report.<Map<String, ?>>path(service.id() + ".records")
                        .keySet()
                        .equals(Set.of(key)));
    }

    private static void edit(Space space, Consumer<ObjectNode> edit) throws IOException {
        for (Service service : SERVICES) {
            ObjectNode file = (ObjectNode)
                    StrictJson.parse(Files.readAllBytes(space.home().keysFile(service)));
            edit.accept(file);
            PrivateFiles.write(space.home().keysFile(service), StrictJson.write(file));
        }
    }
}
