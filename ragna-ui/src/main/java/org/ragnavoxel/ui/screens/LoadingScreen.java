package org.ragnavoxel.ui.screens;

import java.util.Objects;
import java.util.function.DoubleSupplier;
import org.ragnavoxel.engine.ActiveTerrain;
import org.ragnavoxel.ui.Label;
import org.ragnavoxel.ui.Panel;
import org.ragnavoxel.ui.ProgressBar;
import org.ragnavoxel.ui.Screen;
import org.ragnavoxel.ui.Theme;
import org.ragnavoxel.ui.Ui;
import org.ragnavoxel.world.VoxelWorld;

/**
 * A screen that hides the game and stops its time while something loads, shows how far that is, and
 * closes itself at the end. The bar never goes back.
 */
public final class LoadingScreen {
    private LoadingScreen() {}

    /**
     * Returns a screen that stays until the terrain has {@linkplain VoxelWorld#progress settled}.
     */
    public static Screen create(Ui ui) {
        ActiveTerrain terrain = ui.engine().terrain();
        return create(ui, "Loading", () -> terrain.current().map(VoxelWorld::progress).orElse(1.0));
    }

    /** Returns a screen that stays until a share, which it asks for in each frame, reaches 1. */
    public static Screen create(Ui ui, String title, DoubleSupplier progress) {
        Objects.requireNonNull(progress, "progress");
        var bar = new ProgressBar(0);
        Label percent = Label.note("0%");
        Screen screen =
                Screen.of(
                                Panel.column(Panel.row(Label.heading(title).grow(), percent), bar)
                                        .gap(14)
                                        .width(420))
                        .pausing()
                        .persistent();
        Panel root = screen.root();
        int[] frames = {0};
        root.onUpdate(
                _ -> {
                    // What was begun in this frame has not been updated yet, and may look finished.
                    double share = frames[0]++ == 0 ? 0 : progress.getAsDouble();
                    if (share > bar.value()) {
                        percent.setText((int) (100 * bar.setValue(share).value()) + "%");
                    }
                    if (share >= 1) {
                        screen.close();
                    }
                });
        return screen.onOpen(
                () -> {
                    frames[0] = 0;
                    bar.setValue(0);
                    percent.setText("0%");
                    screen.backdrop(ui.theme().colour(Theme.Role.FIELD) | 0xFF000000);
                });
    }
}
