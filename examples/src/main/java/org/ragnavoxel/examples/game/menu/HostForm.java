package org.ragnavoxel.examples.game.menu;

import java.security.SecureRandom;
import java.util.List;
import java.util.stream.Collectors;
import org.ragnavoxel.examples.game.play.Session;
import org.ragnavoxel.net.NetPlayer;
import org.ragnavoxel.net.NetServer;
import org.ragnavoxel.net.ServerSettings;
import org.ragnavoxel.ui.Button;
import org.ragnavoxel.ui.Checkbox;
import org.ragnavoxel.ui.Dialog;
import org.ragnavoxel.ui.DropDown;
import org.ragnavoxel.ui.Panel;
import org.ragnavoxel.ui.TextField;
import org.ragnavoxel.ui.Ui;

/** Asks how to let others in: to the world that is being played, or else to one of the list. */
final class HostForm {
    private static final String SECRET_LETTERS = "abcdefghjkmnpqrstuvwxyz23456789";

    private final Ui ui;
    private final Session session;
    private final Profile profile;
    private final Worlds worlds;

    /** It is kept for the run, and in no file. */
    private String lastSecret = "";

    HostForm(Ui ui, Session session, Profile profile, Worlds worlds) {
        this.ui = ui;
        this.session = session;
        this.profile = profile;
        this.worlds = worlds;
    }

    /** Returns where a server listens, its secret, and who is there. */
    String describe(NetServer server) {
        boolean local = server.address().getAddress().isLoopbackAddress();
        return "Hosting on UDP port %d, %s.%s Here: %s"
                .formatted(
                        server.address().getPort(),
                        local ? "for this computer alone" : "for other computers too",
                        lastSecret.isEmpty() ? "" : " The join secret is " + lastSecret + ".",
                        server.players().stream()
                                .map(NetPlayer::name)
                                .collect(Collectors.joining(", ")));
    }

    void open() {
        boolean idle = session.state() == Session.State.IDLE;
        List<String> names = worlds.names();
        var world = new DropDown<>(names, names.getFirst());
        var name = new TextField(profile.get("host", "Host")).maxLength(32);
        var port =
                new TextField(profile.get("port", "" + ServerSettings.DEFAULT_PORT)).maxLength(5);
        var secret = new TextField(lastSecret).placeholder("None").maxLength(200);
        var beyond = new Checkbox("Let other computers join", false);
        beyond.onChange(
                on -> secret.setText(on && secret.text().isBlank() ? newSecret() : secret.text()));
        Runnable host =
                () -> {
                    ServerSettings settings =
                            settings(
                                    profile,
                                    name.text().strip(),
                                    port.text().strip(),
                                    beyond.isChecked(),
                                    secret.text().strip());
                    lastSecret = settings.secret().orElse("");
                    if (idle) {
                        worlds.play(world.value());
                    } else {
                        ui.closeModal();
                    }
                    session.host(settings);
                };
        ui.open(
                Dialog.of(
                        "Host a game",
                        Panel.column(
                                Panel.labelled("World", world).setVisible(idle),
                                Panel.labelled("Your name", name),
                                Panel.labelled("Port", port),
                                beyond,
                                Panel.labelled("Join secret", secret)),
                        Button.closing("Cancel"),
                        new Button("Host", () -> Attempt.run(ui, host)).primary()));
    }

    static ServerSettings settings(
            Profile profile, String name, String port, boolean beyond, String secret) {
        if (!port.matches("\\d{1,5}")) {
            throw new IllegalArgumentException(
                    "The port must be a number, such as " + ServerSettings.DEFAULT_PORT);
        }
        if (beyond && secret.isEmpty()) {
            throw new IllegalArgumentException(
                    "To let other computers join, choose a join secret, and tell it to your guests");
        }
        ServerSettings.Builder settings = profile.host(name).port(Integer.parseInt(port));
        if (!secret.isEmpty()) {
            settings.secret(secret);
        }
        profile.put("host", name);
        profile.put("port", port);
        return (beyond ? settings.allAddresses() : settings).build();
    }

    private static String newSecret() {
        return new SecureRandom()
                .ints(14, 0, SECRET_LETTERS.length())
                .mapToObj(index -> SECRET_LETTERS.substring(index, index + 1))
                .collect(Collectors.joining());
    }
}
