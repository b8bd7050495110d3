package org.ragnavoxel.examples.game.menu;

import org.jspecify.annotations.Nullable;
import org.ragnavoxel.examples.game.play.Session;
import org.ragnavoxel.net.ClientSettings;
import org.ragnavoxel.net.Disconnect;
import org.ragnavoxel.net.ServerSettings;
import org.ragnavoxel.ui.Button;
import org.ragnavoxel.ui.Dialog;
import org.ragnavoxel.ui.Panel;
import org.ragnavoxel.ui.TextField;
import org.ragnavoxel.ui.Ui;

/** Asks which server to join, and tells why a connection has ended. */
final class JoinForm {
    private final Ui ui;
    private final Session session;
    private final Profile profile;

    /** It is kept for the run, and in no file. */
    private String lastSecret = "";

    private ClientSettings.@Nullable Builder last;

    JoinForm(Ui ui, Session session, Profile profile) {
        this.ui = ui;
        this.session = session;
        this.profile = profile;
    }

    void open() {
        var address =
                new TextField(profile.get("server", "127.0.0.1:" + ServerSettings.DEFAULT_PORT))
                        .maxLength(260);
        var name = new TextField(profile.guestName()).maxLength(32);
        var secret = new TextField(lastSecret).placeholder("None").maxLength(200);
        Runnable join =
                () -> {
                    lastSecret = secret.text().strip();
                    ClientSettings.Builder settings =
                            profile.guest(address.text().strip(), name.text().strip(), lastSecret);
                    profile.put("server", address.text().strip());
                    profile.putGuestName(name.text().strip());
                    join(settings);
                };
        secret.onSubmit(_ -> Attempt.run(ui, join));
        ui.open(
                Dialog.of(
                        "Join a game",
                        Panel.column(
                                Panel.labelled("Address", address),
                                Panel.labelled("Your name", name),
                                Panel.labelled("Join secret", secret)),
                        Button.closing("Cancel"),
                        new Button("Join", () -> Attempt.run(ui, join)).primary()));
    }

    void join(ClientSettings.Builder settings) {
        last = settings;
        session.join(settings.build());
    }

    void explain(Disconnect why) {
        ClientSettings.Builder again = last;
        String fingerprint = why.newFingerprint().orElse(null);
        ui.open(
                again == null || fingerprint == null
                        ? Dialog.message("Disconnected", why.message())
                        : Dialog.confirm(
                                "Is this another server?",
                                why.message(),
                                "Trust it",
                                () -> Attempt.run(ui, () -> join(again.pin(fingerprint)))));
    }
}
