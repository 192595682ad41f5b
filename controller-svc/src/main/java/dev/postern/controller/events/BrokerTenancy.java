package dev.postern.controller.events;

import static dev.postern.controller.events.Broker.await;
import static dev.postern.controller.events.Broker.awaitUnless;

import dev.postern.controller.team.Teams;
import dev.postern.database.events.EventsConfig;
import dev.postern.service.problem.ProblemException;
import dev.postern.spec.value.Secret;
import dev.postern.spec.value.TeamId;
import jakarta.inject.Singleton;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.ScramCredentialInfo;
import org.apache.kafka.clients.admin.ScramMechanism;
import org.apache.kafka.clients.admin.UserScramCredentialDeletion;
import org.apache.kafka.clients.admin.UserScramCredentialUpsertion;
import org.apache.kafka.common.acl.AccessControlEntry;
import org.apache.kafka.common.acl.AccessControlEntryFilter;
import org.apache.kafka.common.acl.AclBinding;
import org.apache.kafka.common.acl.AclBindingFilter;
import org.apache.kafka.common.acl.AclOperation;
import org.apache.kafka.common.acl.AclPermissionType;
import org.apache.kafka.common.errors.ResourceNotFoundException;
import org.apache.kafka.common.errors.UnknownTopicOrPartitionException;
import org.apache.kafka.common.quota.ClientQuotaAlteration;
import org.apache.kafka.common.quota.ClientQuotaEntity;
import org.apache.kafka.common.resource.PatternType;
import org.apache.kafka.common.resource.ResourcePattern;
import org.apache.kafka.common.resource.ResourcePatternFilter;
import org.apache.kafka.common.resource.ResourceType;

/**
 * What each Team may do at the broker, whose own ACLs are the only record of it. Every step can be repeated.
 *
 * <p>No Team may create a topic. Kafka holds {@code a.b.x} and {@code a_b.x} to be one name, so Team {@code a} could take
 * or probe the topics of Team {@code a_b}.
 */
@Singleton
public final class BrokerTenancy {
    private static final int SCRAM_ITERATIONS = 8_192;

    record Share(String topic, TeamId reader) {}

    private final Broker broker;
    private final Teams teams;
    private final Map<String, Double> quotas;

    BrokerTenancy(Broker broker, Teams teams, EventsConfig config) {
        this.broker = broker;
        this.teams = teams;
        double bytes = config.teamKibPerSecond() * 1024.0;
        this.quotas = Map.of("producer_byte_rate", bytes, "consumer_byte_rate", bytes, "controller_mutation_rate", 1.0);
    }

    /** Returns a new password, which is kept nowhere. It comes last, so that a user never exists without its bounds. */
    Secret connect(Tenant tenant) {
        Secret password = Secret.randomToken();
        change(List.of(tenant), admin -> {
            await(admin.createAcls(own(tenant)).all());
            setQuotas(admin, tenant, true);
            Broker.createMissing(admin, tenant.topics());
            await(admin.alterUserScramCredentials(List.of(new UserScramCredentialUpsertion(
                            tenant.user(),
                            new ScramCredentialInfo(ScramMechanism.SCRAM_SHA_256, SCRAM_ITERATIONS),
                            password.reveal())))
                    .all());
        });
        return password;
    }

    /** Ends the user and all its rights, shares to it included, since an open connection outlives its password. */
    void disconnect(Tenant tenant) {
        change(List.of(), admin -> dismiss(admin, tenant));
    }

    void share(Tenant owner, Share share) {
        change(List.of(owner, new Tenant(share.reader())), admin -> {
            Broker.createMissing(admin, owner.topics());
            if (!await(admin.listTopics().names()).contains(share.topic())) {
                throw new ProblemException(404, "topic-not-found", "The Team has no such topic.");
            }
            await(admin.createAcls(reading(share)).all());
        });
    }

    void unshare(Share share) {
        change(List.of(), admin -> revoke(admin, List.of(share)));
    }

    List<Share> shares(Tenant owner) {
        return broker.administer(admin -> shares(admin, owner));
    }

    /** Leaves nothing that a later Team of the same id would inherit. */
    public void remove(TeamId team) {
        if (broker.isOn()) {
            change(List.of(), admin -> remove(admin, new Tenant(team)));
        }
    }

    /** If one of the Teams was deleted meanwhile, the change may have landed after its removal, so that is repeated. */
    private void change(List<Tenant> involved, Consumer<Admin> work) {
        broker.administer(admin -> {
            try {
                work.accept(admin);
            } finally {
                involved.stream()
                        .filter(tenant -> teams.find(tenant.team()).isEmpty())
                        .forEach(gone -> remove(admin, gone));
            }
            return true;
        });
    }

    private void remove(Admin admin, Tenant tenant) {
        dismiss(admin, tenant);
        revoke(admin, shares(admin, tenant));
        admin.deleteTopics(await(admin.listTopics().names()).stream()
                        .filter(name -> name.startsWith(tenant.prefix()))
                        .toList())
                .topicNameValues()
                .values()
                .forEach(deleted -> awaitUnless(deleted, UnknownTopicOrPartitionException.class));
    }

    private void dismiss(Admin admin, Tenant tenant) {
        await(admin.deleteAcls(List.of(new AclBindingFilter(
                        ResourcePatternFilter.ANY,
                        new AccessControlEntryFilter(
                                tenant.principal(), null, AclOperation.ANY, AclPermissionType.ANY))))
                .all());
        awaitUnless(
                admin.alterUserScramCredentials(
                                List.of(new UserScramCredentialDeletion(tenant.user(), ScramMechanism.SCRAM_SHA_256)))
                        .all(),
                ResourceNotFoundException.class);
        setQuotas(admin, tenant, false);
    }

    private void setQuotas(Admin admin, Tenant tenant, boolean bounded) {
        await(admin.alterClientQuotas(List.of(new ClientQuotaAlteration(
                        new ClientQuotaEntity(Map.of(ClientQuotaEntity.USER, tenant.user())),
                        quotas.entrySet().stream()
                                .map(quota ->
                                        new ClientQuotaAlteration.Op(quota.getKey(), bounded ? quota.getValue() : null))
                                .toList())))
                .all());
    }

    private static void revoke(Admin admin, List<Share> shares) {
        await(admin.deleteAcls(shares.stream()
                        .flatMap(share -> reading(share).stream())
                        .map(AclBinding::toFilter)
                        .toList())
                .all());
    }

    private static List<Share> shares(Admin admin, Tenant owner) {
        return await(admin.describeAcls(new AclBindingFilter(
                                new ResourcePatternFilter(ResourceType.TOPIC, null, PatternType.LITERAL),
                                new AccessControlEntryFilter(null, null, AclOperation.READ, AclPermissionType.ALLOW)))
                        .values())
                .stream()
                .filter(acl -> acl.pattern().name().startsWith(owner.prefix()))
                .flatMap(acl -> Tenant.ofPrincipal(acl.entry().principal())
                        .map(reader -> new Share(acl.pattern().name(), reader.team()))
                        .stream())
                .sorted(Comparator.comparing(Share::toString))
                .toList();
    }

    private static List<AclBinding> own(Tenant tenant) {
        List<AclBinding> acls = new ArrayList<>();
        for (String topic : tenant.topics()) {
            acls.addAll(acls(
                    tenant,
                    new ResourcePattern(ResourceType.TOPIC, topic, PatternType.LITERAL),
                    AclPermissionType.DENY,
                    AclOperation.WRITE));
        }
        acls.addAll(acls(
                tenant,
                new ResourcePattern(ResourceType.TOPIC, tenant.prefix(), PatternType.PREFIXED),
                AclPermissionType.ALLOW,
                AclOperation.READ,
                AclOperation.WRITE,
                AclOperation.DESCRIBE));
        acls.addAll(acls(
                tenant,
                new ResourcePattern(ResourceType.GROUP, tenant.prefix(), PatternType.PREFIXED),
                AclPermissionType.ALLOW,
                AclOperation.READ,
                AclOperation.DESCRIBE));
        return acls;
    }

    private static List<AclBinding> reading(Share share) {
        return acls(
                new Tenant(share.reader()),
                new ResourcePattern(ResourceType.TOPIC, share.topic(), PatternType.LITERAL),
                AclPermissionType.ALLOW,
                AclOperation.READ,
                AclOperation.DESCRIBE);
    }

    private static List<AclBinding> acls(
            Tenant who, ResourcePattern what, AclPermissionType permission, AclOperation... operations) {
        return Stream.of(operations)
                .map(operation ->
                        new AclBinding(what, new AccessControlEntry(who.principal(), "*", operation, permission)))
                .toList();
    }
}
