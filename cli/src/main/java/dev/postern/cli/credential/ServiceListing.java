package dev.postern.cli.credential;

import dev.postern.api.CredentialSetView;
import dev.postern.api.ServiceView;
import dev.postern.cli.CommandException;
import dev.postern.spec.form.CredentialForm;
import dev.postern.spec.form.CredentialForm.Profile;
import java.util.List;
import java.util.Optional;

/** What the Space says of one Service: its form, and a Team's active sets in it. */
record ServiceListing(ServiceView service) {
    CredentialSetView set(String id) {
        return service.credentials().stream()
                .filter(set -> set.id().equals(id))
                .findFirst()
                .orElseThrow(() -> new CommandException(
                        "not-found", "the Team has no such credential set; `postern credential list` shows its sets"));
    }

    /** The entry of the named profile, or of the only one. */
    ValueEntry entry(Optional<String> profileId) {
        if (service.credentialForm().isEmpty()) {
            throw new CommandException(
                    "no-credential-form",
                    "this Service takes no credentials from a Team. `postern credential services` lists those that do");
        }
        CredentialForm form = CredentialForm.fromJson(service.credentialForm().get());
        List<String> ids = form.profiles().stream().map(Profile::id).toList();
        int index = profileId.map(ids::indexOf).orElse(ids.size() == 1 ? 0 : -1);
        if (index < 0) {
            throw CommandException.wrongUsage("--profile must be " + String.join(" or ", ids));
        }
        Profile profile = form.profiles().get(index);
        if (profile.adapterId().isPresent()) {
            throw new CommandException(
                    "profile-unsupported",
                    profile.id() + " is an OAuth profile, which has no values to enter. Connect it in the Admin");
        }
        return new ValueEntry(profile, form.document().path("profiles").path(index));
    }
}
