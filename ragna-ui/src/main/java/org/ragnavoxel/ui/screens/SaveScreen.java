package org.ragnavoxel.ui.screens;

import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.time.format.FormatStyle;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.engine.QuickSaves;
import org.ragnavoxel.overlay.OverlayImage;
import org.ragnavoxel.ui.Alignment;
import org.ragnavoxel.ui.Button;
import org.ragnavoxel.ui.Dialog;
import org.ragnavoxel.ui.ImageView;
import org.ragnavoxel.ui.Label;
import org.ragnavoxel.ui.ListView;
import org.ragnavoxel.ui.Panel;
import org.ragnavoxel.ui.Screen;
import org.ragnavoxel.ui.TextField;
import org.ragnavoxel.ui.Theme;
import org.ragnavoxel.ui.Ui;
import org.ragnavoxel.ui.Widget;
import org.ragnavoxel.voxel.assets.AssetException;
import org.ragnavoxel.voxel.chunks.SaveSlot;
import org.ragnavoxel.voxel.chunks.SaveSlots;
import org.ragnavoxel.world.VoxelWorld;

/**
 * The screen where the player saves the game to named slots, loads one and deletes them, through
 * {@link QuickSaves}. It asks before anything is lost, and shows what goes wrong in a dialog.
 */
public final class SaveScreen {
    private static final int MAX_NAME = 60;
    private static final float ROW = 72;
    private static final float PICTURE_WIDTH = 104;
    private static final float PICTURE_HEIGHT = 58;

    private final Ui ui;
    private final QuickSaves saves;
    private final Consumer<VoxelWorld> onLoaded;
    private final DateTimeFormatter dates =
            DateTimeFormatter.ofLocalizedDateTime(FormatStyle.MEDIUM, FormatStyle.SHORT)
                    .withZone(ZoneId.systemDefault());
    private final ListView list = new ListView(0, ROW, this::row);
    private final Label status = Label.note("");
    private final Button create = new Button("New save", this::askName);
    private final Button overwrite = new Button("Overwrite", () -> save(chosen().name()));
    private final Button delete = new Button("Delete", this::askDelete);
    private final Button load = new Button("Load", this::askLoad).primary();

    /** Is open while work is pending, so that a failure is shown even if the player has left. */
    private final Screen watcher = Screen.hud();

    private List<SaveSlot> slots = List.of();

    /** The slots as they will be when the work on the disk has ended. */
    private @Nullable CompletableFuture<List<SaveSlot>> pending;

    private SaveScreen(Ui ui, Consumer<VoxelWorld> onLoaded) {
        this.ui = ui;
        this.onLoaded = Objects.requireNonNull(onLoaded, "onLoaded");
        saves = ui.engine().resource(QuickSaves.class);
    }

    /**
     * Returns the screen. Loading a slot closes all modal screens and shows a {@link
     * LoadingScreen}.
     */
    public static Screen create(Ui ui) {
        return create(ui, _ -> {});
    }

    /**
     * Returns a screen that tells the game of each load.
     *
     * @param onLoaded takes the new terrain, to add foci to it and to put the camera back
     */
    public static Screen create(Ui ui, Consumer<VoxelWorld> onLoaded) {
        return new SaveScreen(ui, onLoaded).screen();
    }

    private Screen screen() {
        watcher.root().onUpdate(_ -> takeResult());
        list.grow().onActivate(_ -> askLoad());
        Panel card =
                Panel.card(
                        Panel.row(Label.heading("Saved games").grow(), status),
                        list,
                        Panel.row(
                                        create,
                                        overwrite,
                                        delete,
                                        Panel.spacer(),
                                        Button.closing("Back"),
                                        load)
                                .wrap());
        return Screen.of(card.gap(14).size(620, 540).onUpdate(_ -> enableButtons()))
                .onOpen(() -> work("", () -> CompletableFuture.completedFuture(0)));
    }

    private Widget<?> row(int index) {
        SaveSlot slot = slots.get(index);
        return Panel.row(
                        pictureOf(slot).size(PICTURE_WIDTH, PICTURE_HEIGHT),
                        Panel.column(
                                        new Label(slot.name()).bold().singleLine(),
                                        Label.note(dates.format(slot.savedAt())).singleLine())
                                .gap(2)
                                .align(Alignment.START)
                                .grow())
                .gap(14);
    }

    private Widget<?> pictureOf(SaveSlot slot) {
        try {
            return new ImageView(OverlayImage.decode(slot.name(), slot.thumbnail()));
        } catch (AssetException _) {
            // A slot need not have a picture, or one in a format that the engine reads.
            return Panel.column().background(ui.theme().colour(Theme.Role.CONTROL));
        }
    }

    private void takeResult() {
        CompletableFuture<List<SaveSlot>> work = pending;
        if (work != null && work.isDone()) {
            pending = null;
            watcher.close();
            status.setText("");
            try {
                slots = work.join();
                list.setCount(slots.size()).setSelected(slots.isEmpty() ? -1 : 0);
                status.setText(slots.isEmpty() ? "There are none yet" : "");
            } catch (CompletionException e) {
                report(Objects.requireNonNullElse(e.getCause(), e));
            }
        }
    }

    private void enableButtons() {
        boolean any = list.selected() >= 0;
        overwrite.setEnabled(any);
        delete.setEnabled(any);
        load.setEnabled(any);
    }

    /** Starts some work, and lists the slots after it. Both keep the disk off the game's thread. */
    private void work(String doing, Supplier<CompletableFuture<?>> start) {
        ui.open(watcher);
        status.setText(doing);
        try {
            SaveSlots store = saves.slots();
            CompletableFuture<?> earlier =
                    pending == null ? CompletableFuture.completedFuture(0) : pending;
            pending =
                    CompletableFuture.allOf(earlier, start.get())
                            .thenApplyAsync(_ -> store.list(), Thread::startVirtualThread);
        } catch (RuntimeException e) {
            pending = CompletableFuture.failedFuture(e);
        }
    }

    private SaveSlot chosen() {
        return slots.get(list.selected());
    }

    private boolean exists(String name) {
        return slots.stream().anyMatch(slot -> slot.name().equals(name));
    }

    /** Asks the store, since the game may have saved after the slots were listed. */
    private boolean mayExist(String name) {
        try {
            return pending != null || saves.slots().find(name).isPresent();
        } catch (RuntimeException _) {
            return true;
        }
    }

    private void askName() {
        int number = slots.size() + 1;
        while (exists("Save " + number)) {
            number++;
        }
        ui.open(
                Dialog.prompt(
                        "New save",
                        new TextField("Save " + number).maxLength(MAX_NAME),
                        "Save",
                        name -> save(name.strip())));
    }

    private void save(String name) {
        Runnable write = () -> ui.afterCleanFrame(() -> work("Saving…", () -> saves.save(name)));
        if (mayExist(name)) {
            ui.open(
                    Dialog.confirm(
                            "Overwrite?",
                            "What is saved as " + quoted(name) + " will be replaced.",
                            "Overwrite",
                            write));
        } else {
            write.run();
        }
    }

    private void askDelete() {
        String name = chosen().name();
        Supplier<CompletableFuture<?>> start =
                () -> {
                    SaveSlots store = saves.slots();
                    return CompletableFuture.supplyAsync(
                            () -> store.delete(name), Thread::startVirtualThread);
                };
        ui.open(
                Dialog.confirm(
                        "Delete?",
                        quoted(name) + " will be gone for good.",
                        "Delete",
                        () -> work("Deleting…", start)));
    }

    private void askLoad() {
        String name = chosen().name();
        ui.open(
                Dialog.confirm(
                        "Load?",
                        "The game goes back to "
                                + quoted(name)
                                + ". Progress that is not saved in a slot is lost.",
                        "Load",
                        () -> load(name)));
    }

    private void load(String name) {
        VoxelWorld terrain;
        try {
            terrain = saves.load(name);
        } catch (RuntimeException e) {
            report(e);
            return;
        }
        ui.closeModal();
        ui.open(LoadingScreen.create(ui));
        onLoaded.accept(terrain);
    }

    private void report(Throwable failure) {
        System.getLogger(SaveScreen.class.getName())
                .log(System.Logger.Level.WARNING, "A save slot failed", failure);
        ui.open(
                Dialog.message(
                        "That did not work",
                        Objects.requireNonNullElse(failure.getMessage(), failure.toString())));
    }

    /** Keeps the direction of a player's text from turning the sentence around it. */
    private static String quoted(String name) {
        return "“" + Character.toString(0x2068) + name + Character.toString(0x2069) + "”";
    }
}
