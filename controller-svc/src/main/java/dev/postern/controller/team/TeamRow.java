package dev.postern.controller.team;

import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import jakarta.persistence.Table;
import org.jspecify.annotations.Nullable;

/** A Team and its settings. */
@Entity
@Table(name = "teams")
class TeamRow {
    @Id
    String id;

    String locale;
    boolean confirmMutating;
    boolean deleting;
    boolean paused;
    boolean keepInputs;

    @Nullable
    Long requestSeconds;
}
