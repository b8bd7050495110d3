package org.ragnavoxel.ui.screens;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.ragnavoxel.input.Input;
import org.ragnavoxel.input.InputMap;
import org.ragnavoxel.render.Quality;
import org.ragnavoxel.ui.Button;
import org.ragnavoxel.ui.Checkbox;
import org.ragnavoxel.ui.Dialog;
import org.ragnavoxel.ui.DropDown;
import org.ragnavoxel.ui.Label;
import org.ragnavoxel.ui.Panel;
import org.ragnavoxel.ui.Screen;
import org.ragnavoxel.ui.Slider;
import org.ragnavoxel.ui.Tabs;
import org.ragnavoxel.ui.Ui;

/**
 * The screen where the player sets the quality, the render scale, the display, the field of view,
 * the volumes, the sensitivity and the bindings. A change acts at once, and is kept for later runs.
 *
 * <p>Making the screen applies what earlier runs have kept. So make it once, in {@code onStart},
 * after the game has set its own defaults.
 */
public final class OptionsScreen {
    private static final List<Double> RENDER_SCALES =
            List.of(0.0, 1.0, 0.85, 0.75, 0.67, 0.5, 0.33);
    private static final List<Double> UI_SCALES = List.of(0.75, 1.0, 1.25, 1.5, 2.0);

    private final Ui ui;
    private final StoredOptions stored;
    private final EngineOptions options;
    private final InputMap map;
    private final Consumer<Tabs> morePages;
    private final Panel body = Panel.column().grow().shrink(1);
    private Tabs tabs = new Tabs();

    private OptionsScreen(Ui ui, Path folder, Consumer<Tabs> morePages) {
        this.ui = ui;
        this.morePages = Objects.requireNonNull(morePages, "morePages");
        Input input = ui.engine().resource(Input.class);
        stored = new StoredOptions(folder.resolve("options.properties"), input);
        options = new EngineOptions(ui, stored);
        map = input.map();
        map.keepIn(folder.resolve("bindings.properties"));
    }

    /**
     * Returns the screen. Its files are in the player's data folder if the game is a bundle, and
     * else in the working directory.
     */
    public static Screen create(Ui ui) {
        return create(ui, Path.of(System.getProperty("ragna.data", "")));
    }

    /**
     * Returns a screen that keeps {@code options.properties} and {@code bindings.properties} in a
     * folder.
     */
    public static Screen create(Ui ui, Path folder) {
        return create(ui, folder, _ -> {});
    }

    /**
     * Returns a screen with pages of the game's own, whose values the game keeps.
     *
     * @param morePages adds new widgets to the tabs, each time that the screen opens
     */
    public static Screen create(Ui ui, Path folder, Consumer<Tabs> morePages) {
        return new OptionsScreen(ui, folder, morePages).screen();
    }

    private Screen screen() {
        var reset =
                new Button(
                        "Defaults",
                        () ->
                                ui.open(
                                        Dialog.confirm(
                                                "Restore the defaults?",
                                                "The options and the bindings go back to how the game came.",
                                                "Restore",
                                                this::reset)));
        Panel buttons = Panel.row(reset, Panel.spacer(), Button.closing("Back").primary());
        return Screen.of(Panel.card(Label.heading("Options"), body, buttons).gap(12).size(620, 540))
                .onOpen(this::fill)
                .onClose(stored::awaitWritten);
    }

    private void reset() {
        stored.reset();
        map.reset();
        fill();
    }

    private void fill() {
        int page = tabs.selected();
        tabs = new Tabs().grow().add("Graphics", graphics());
        if (!options.volumes().isEmpty()) {
            tabs.add("Sound", sound());
        }
        tabs.add("Controls", controls(), new BindingsPage(ui, map).build());
        morePages.accept(tabs);
        body.clear().add(tabs.setSelected(Math.min(page, tabs.count() - 1)).focus());
    }

    private Panel graphics() {
        List<String> qualities = new ArrayList<>(List.of(EngineOptions.AUTOMATIC));
        Stream.of(Quality.values()).map(EngineOptions::nameOf).forEach(qualities::add);
        return Panel.column(
                Panel.labelled(
                        "Quality",
                        choice(options.quality, qualities).names(OptionsScreen::capitalised)),
                Panel.labelled(
                        "Render scale",
                        choice(options.renderScale, RENDER_SCALES)
                                .names(scale -> scale == 0 ? "Automatic" : percent(scale))
                                .tooltip(
                                        "The world is drawn at this share of the window's size, and upscaled. Less is faster.")),
                Panel.labelled(
                        "Field of view",
                        slider(options.fieldOfView, 40, 110, 1)
                                .format(degrees -> Math.round(degrees) + "°")),
                Panel.labelled(
                        "Size of menus",
                        choice(options.uiScale, UI_SCALES).names(OptionsScreen::percent)),
                Panel.labelled("Full screen", flag(options.fullScreen)).minHeight(36),
                Panel.labelled(
                                "Vertical sync",
                                flag(options.vsync)
                                        .tooltip(
                                                "Frames wait for the monitor, so the picture does not tear."))
                        .minHeight(36));
    }

    private Panel sound() {
        Panel page = Panel.column();
        options.volumes()
                .forEach(
                        (group, volume) ->
                                page.add(
                                        Panel.labelled(
                                                group.isEmpty() ? "Master" : capitalised(group),
                                                slider(volume, 0, 1, 0.05).percent())));
        return page;
    }

    private Panel controls() {
        return Panel.column(
                Panel.labelled(
                        "Sensitivity",
                        new Slider(0.1, 4, map.sensitivity())
                                .step(0.05)
                                .percent()
                                .onChange(map::setSensitivity)),
                Panel.labelled(
                        "Dead zone of sticks",
                        new Slider(0, 0.5, map.deadZone())
                                .step(0.01)
                                .percent()
                                .onChange(map::setDeadZone)),
                Panel.labelled(
                                "Invert looking",
                                new Checkbox("", map.isLookInverted())
                                        .onChange(map::setLookInverted))
                        .minHeight(36));
    }

    private <T> DropDown<T> choice(Option<T> option, List<T> usual) {
        List<T> choices =
                Stream.concat(usual.stream(), Stream.of(option.get())).distinct().toList();
        return new DropDown<>(choices, option.get())
                .onChange(value -> stored.change(option, value));
    }

    private Slider slider(Option<Double> option, double min, double max, double step) {
        double value = option.get();
        return new Slider(Math.min(min, Math.floor(value)), Math.max(max, value), value)
                .step(step)
                .onChange(moved -> stored.change(option, moved));
    }

    private Checkbox flag(Option<Boolean> option) {
        return new Checkbox("", option.get()).onChange(on -> stored.change(option, on));
    }

    private static String percent(double share) {
        return Math.round(100 * share) + "%";
    }

    private static String capitalised(String name) {
        int second = name.offsetByCodePoints(0, 1);
        return name.substring(0, second).toUpperCase(Locale.ROOT) + name.substring(second);
    }
}
