package dev.postern.credential.principal;

import jakarta.persistence.Entity;
import jakarta.persistence.EnumType;
import jakarta.persistence.Enumerated;
import jakarta.persistence.Id;
import jakarta.persistence.Table;
import org.jspecify.annotations.Nullable;

/** A Capsule's token, known only by its hash. */
@Entity
@Table(name = "principals")
public class PrincipalRow {
    public enum Status {
        ACTIVE,
        RETIRED,
        FINALIZED
    }

    @Id
    public String tokenHash;

    @Nullable
    public String capsule;

    @Enumerated(EnumType.STRING)
    public Status status;

    public boolean usedManaged;
}
