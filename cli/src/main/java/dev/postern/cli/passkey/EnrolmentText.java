package dev.postern.cli.passkey;

import dev.postern.api.EnrolmentView;
import java.util.List;

/** An enrolment link as the operator reads it. */
public final class EnrolmentText {
    private EnrolmentText() {}

    public static List<String> lines(EnrolmentView enrolment) {
        return lines(enrolment, "the Captain");
    }

    static List<String> lines(EnrolmentView enrolment, String role) {
        String purpose = enrolment
                .team()
                .map(team -> "To sign in to the Admin as " + role + " of " + team)
                .orElse("To create your first Team in the browser");
        return List.of(purpose + ", open this link. It works once, within an hour:", "  " + enrolment.enrolmentUrl());
    }
}
