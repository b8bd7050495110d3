package org.ragnavoxel.examples.game.menu;

import java.nio.file.Path;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.ecs.Stage;
import org.ragnavoxel.engine.QuickSaves;
import org.ragnavoxel.examples.game.play.Controls;
import org.ragnavoxel.examples.game.play.Game;
import org.ragnavoxel.examples.game.play.Session;
import org.ragnavoxel.input.GamepadButton;
import org.ragnavoxel.input.Key;
import org.ragnavoxel.net.ClientSettings;
import org.ragnavoxel.net.NetClient;
import org.ragnavoxel.net.NetServer;
import org.ragnavoxel.ui.Button;
import org.ragnavoxel.ui.Dialog;
import org.ragnavoxel.ui.Label;
import org.ragnavoxel.ui.Panel;
import org.ragnavoxel.ui.Screen;
import org.ragnavoxel.ui.Ui;
import org.ragnavoxel.ui.screens.LoadingScreen;
import org.ragnavoxel.ui.screens.OptionsScreen;
import org.ragnavoxel.ui.screens.SaveScreen;

/** Shows the screen that fits the game's {@link Session}: the main menu, loading, or the pause. */
public final class Menus {
    private static final String QUICK_SLOT = "Quick-save";

    private final Game game;
    private final Session session;
    private final Ui ui;
    private final Worlds worlds;
    private final HostForm hostForm;
    private final JoinForm joinForm;
    private final ChatBox chat;
    private final Screen options;
    private Screen loading = Screen.of();
    private @Nullable CompletableFuture<?> writing;

    /**
     * Adds the menus to a game that has started.
     *
     * @param data the folder of the player's saves, options and keys
     */
    public Menus(Game game, Path data) {
        this.game = game;
        session = game.session();
        ui = Ui.of(game.world());
        var profile = new Profile(data);
        worlds = new Worlds(data.resolve("saves"), session);
        hostForm = new HostForm(ui, session, profile, worlds);
        joinForm = new JoinForm(ui, session, profile);
        chat = new ChatBox(ui, game.world().resource(NetClient.class));
        options = OptionsScreen.create(ui, data);
        ui.toggleWith(pauseMenu(), Key.ESCAPE, GamepadButton.START);
        session.onChange(this::show);
        game.frameSystems().add("shortcuts", Stage.UPDATE, (_, _) -> readShortcuts());
        game.frameSystems().add("quick-save", Stage.UPDATE, (_, _) -> announceQuickSave());
    }

    /** Opens the main menu, while the session is idle. */
    public void showMainMenu() {
        Screen list = WorldsScreen.create(ui, worlds);
        ui.open(
                Screen.menu(
                                "Ragnavoxel",
                                new Button("Play", () -> Attempt.run(ui, worlds::playLatest))
                                        .primary(),
                                new Button("Worlds", () -> ui.open(list)),
                                new Button("Host", hostForm::open),
                                new Button("Join", joinForm::open),
                                new Button("Options", () -> ui.open(options)),
                                new Button("Quit", game::requestStop))
                        .backdrop(0x30000000)
                        .persistent());
    }

    /** Joins a server as the form does, while the session is idle. */
    public void join(ClientSettings.Builder settings) {
        joinForm.join(settings);
    }

    private void show(Session.State state) {
        if (state == Session.State.PLAYING) {
            loading.close();
            return;
        }
        ui.closeModal();
        if (state == Session.State.LOADING) {
            loading = ui.open(loadingScreen());
        } else {
            showMainMenu();
            session.loss().ifPresent(joinForm::explain);
        }
    }

    private Screen loadingScreen() {
        Screen screen =
                LoadingScreen.create(
                        ui, session.isGuest() ? "Joining" : "Growing the world", session::progress);
        screen.root()
                .gap(20)
                .add(
                        new Label(
                                        () ->
                                                session.loss()
                                                        .map(
                                                                why ->
                                                                        why.message()
                                                                                + ". Trying again…")
                                                        .orElse(""))
                                .maxWidth(420),
                        new Button("Cancel", this::leave));
        return screen;
    }

    private Screen pauseMenu() {
        NetServer server = game.world().resource(NetServer.class);
        Screen slots = SaveScreen.create(ui, _ -> session.load());
        Button resume = Button.closing("Resume").primary();
        Label status = Label.note("");
        Button say = Button.closing("Chat", chat::ask);
        Button host = new Button("Host", hostForm::open);
        Panel saving =
                Panel.column(
                        Button.closing("Quick-save", this::quickSave),
                        Button.closing("Quick-load", this::askToQuickLoad),
                        new Button("Saved games", () -> ui.open(slots)));
        Screen menu =
                Screen.menu(
                        "Menu",
                        status,
                        resume,
                        say,
                        saving,
                        host,
                        new Button("Options", () -> ui.open(options)),
                        new Button("Main menu", this::leave),
                        new Button("Quit", game::requestStop));
        return menu.onOpen(
                () -> {
                    boolean hosting = server.isListening() && !server.isAlone();
                    status.setText(hosting ? hostForm.describe(server) : "").setVisible(hosting);
                    say.setVisible(!server.isAlone());
                    host.setVisible(server.isAlone());
                    saving.setVisible(!session.isGuest());
                    resume.focus();
                });
    }

    private void readShortcuts() {
        Controls controls = game.controls();
        if (controls.chat.pressed()) {
            chat.ask();
        } else if (controls.quickSave.pressed() && !session.isGuest()) {
            quickSave();
        } else if (controls.quickLoad.pressed() && !session.isGuest()) {
            askToQuickLoad();
        }
    }

    private void quickSave() {
        QuickSaves saves = game.world().resource(QuickSaves.class);
        ui.afterCleanFrame(() -> Attempt.run(ui, () -> writing = saves.save(QUICK_SLOT)));
    }

    private void announceQuickSave() {
        CompletableFuture<?> slot = writing;
        if (slot != null && slot.isDone()) {
            writing = null;
            if (slot.isCompletedExceptionally()) {
                Attempt.explain(ui, slot.exceptionNow());
            } else {
                game.announce("Saved", "Quick-load comes back to this moment");
            }
        }
    }

    private void askToQuickLoad() {
        ui.open(
                Dialog.confirm(
                        "Quick-load?",
                        "The world goes back to the last quick-save.",
                        "Load",
                        () -> Attempt.run(ui, () -> session.quickLoad(QUICK_SLOT))));
    }

    private void leave() {
        Attempt.run(ui, session::leave);
    }
}
