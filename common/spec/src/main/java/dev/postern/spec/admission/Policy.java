package dev.postern.spec.admission;

import dev.postern.spec.contract.ActionContract;
import dev.postern.spec.contract.Contract;
import dev.postern.spec.finding.RejectedException;
import dev.postern.spec.manifest.Manifest;
import dev.postern.spec.manifest.ManifestParser;
import dev.postern.spec.manifest.RoutesFile;
import dev.postern.spec.route.ActionRoute;
import dev.postern.spec.route.RouteTable;
import java.util.List;
import java.util.Optional;

/**
 * What a Captain reviews and the services enforce: a manifest, and a contract that agrees with it.
 *
 * @param routes each Action's own, if there is a {@code postern.toml}. They take the place of the Stored Inputs' routes.
 */
public record Policy(Manifest manifest, Contract contract, Optional<RouteTable> routes) {
    public static Policy admit(byte[] manifest, byte[] contract) {
        return admit(manifest, contract, Optional.empty());
    }

    /** Runs no Assistant code and trusts none of the files; throws {@link RejectedException}. */
    public static Policy admit(byte[] manifest, byte[] contract, Optional<byte[]> routes) {
        Manifest parsed = ManifestParser.parse(manifest);
        Contract actions = Contract.parse(contract, parsed);
        List<String> ids = actions.actions().stream().map(ActionContract::id).toList();
        return new Policy(parsed, actions, routes.map(file -> RoutesFile.parse(file, parsed, Optional.of(ids))));
    }

    public Optional<List<ActionRoute>> routesOf(String action) {
        return routes.map(table -> table.of(action));
    }
}
