package dev.postern.cli.key;

import dev.postern.api.KeyUseView;
import dev.postern.api.ResealingView;
import dev.postern.local.Service;
import java.util.List;

/** What one pass of resealing reports: each service's active key, and how many records each key seals. */
record Usage(ResealingView report) {
    static final List<Service> SEALERS = List.of(Service.CONTROLLER, Service.CREDENTIAL);

    String activeId(Service service) {
        return of(service).active();
    }

    List<String> activeIds() {
        return SEALERS.stream().map(this::activeId).toList();
    }

    boolean isInUse(Service service, String keyId) {
        return of(service).records().containsKey(keyId);
    }

    long underActiveKey(Service service) {
        return of(service).records().getOrDefault(activeId(service), 0L);
    }

    long underOldKeys() {
        return SEALERS.stream()
                .mapToLong(service -> of(service).records().values().stream()
                                .mapToLong(Long::longValue)
                                .sum()
                        - underActiveKey(service))
                .sum();
    }

    private KeyUseView of(Service service) {
        return service == Service.CONTROLLER ? report.controller() : report.credential();
    }
}
