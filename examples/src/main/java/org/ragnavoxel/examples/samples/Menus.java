package org.ragnavoxel.examples.samples;

import java.util.List;
import org.ragnavoxel.app.Application;
import org.ragnavoxel.app.ApplicationSettings;
import org.ragnavoxel.input.GamepadButton;
import org.ragnavoxel.input.Key;
import org.ragnavoxel.objects.PointLight;
import org.ragnavoxel.objects.Transform;
import org.ragnavoxel.terrain.ReferenceWorld;
import org.ragnavoxel.ui.Alignment;
import org.ragnavoxel.ui.Button;
import org.ragnavoxel.ui.Checkbox;
import org.ragnavoxel.ui.Dialog;
import org.ragnavoxel.ui.DropDown;
import org.ragnavoxel.ui.Label;
import org.ragnavoxel.ui.ListView;
import org.ragnavoxel.ui.Panel;
import org.ragnavoxel.ui.ProgressBar;
import org.ragnavoxel.ui.Screen;
import org.ragnavoxel.ui.Slider;
import org.ragnavoxel.ui.Tabs;
import org.ragnavoxel.ui.TextField;
import org.ragnavoxel.ui.Theme;
import org.ragnavoxel.ui.Ui;
import org.ragnavoxel.ui.UiPlugin;
import org.ragnavoxel.ui.screens.LoadingScreen;
import org.ragnavoxel.ui.screens.OptionsScreen;
import org.ragnavoxel.ui.screens.SaveScreen;
import org.ragnavoxel.ui.tools.Inspector;
import org.ragnavoxel.ui.tools.Profiler;

/**
 * A pause menu with the ready screens, over a streamed world. Escape or Start opens it, F3 the
 * profiler and F4 the inspector.
 */
public class Menus extends Application {
    private final ReferenceWorld land = new ReferenceWorld(1);

    Menus() {
        super(ApplicationSettings.builder().plugins(all -> all.with(new UiPlugin())).build());
    }

    @Override
    protected void onStart() {
        camera().setPosition(land.spawn());
        world().create(
                        Transform.at(0, land.heightAt(0, 0) + 2, 0),
                        new PointLight(0xFFB060, 4, 12));
        useFlyCamera();
        stream(land);

        Ui ui = Ui.of(world());
        Screen options = OptionsScreen.create(ui);
        Screen saves = SaveScreen.create(ui);
        Screen pause =
                Screen.menu(
                        "Paused",
                        Button.closing("Resume").primary(),
                        new Button("Saved games", () -> ui.open(saves)),
                        new Button("Options", () -> ui.open(options)),
                        new Button("Widgets", () -> ui.open(widgets(ui))),
                        new Button(
                                "Quit",
                                () ->
                                        ui.open(
                                                Dialog.confirm(
                                                        "Quit?",
                                                        "This sample keeps no world.",
                                                        "Quit",
                                                        this::requestStop))));
        ui.toggleWith(pause.pausing(), Key.ESCAPE, GamepadButton.START);
        ui.toggleWith(Profiler.create(ui), Key.F3);
        ui.toggleWith(Inspector.create(ui), Key.F4);
        ui.open(
                Screen.hud(
                        Panel.card(Label.note("Escape: menu   F3: profiler   F4: inspector"))
                                .padding(12, 6)
                                .bottom(16)));
        ui.open(LoadingScreen.create(ui).onClose(() -> ui.open(pause)));
    }

    static Screen widgets(Ui ui) {
        var bar = new ProgressBar(0.6);
        Panel form =
                Panel.column(
                        Panel.labelled("Name", new TextField("").placeholder("Your name")),
                        Panel.labelled(
                                "Theme",
                                new DropDown<>(List.of("Dark", "Light"), "Dark")
                                        .onChange(
                                                name ->
                                                        ui.setTheme(
                                                                name.equals("Dark")
                                                                        ? Theme.dark()
                                                                        : Theme.light()))),
                        Panel.labelled(
                                "Health", new Slider(0, 1, 0.6).percent().onChange(bar::setValue)),
                        bar.margin(0, 6),
                        new Checkbox("Show the bar", true)
                                .onChange(bar::setVisible)
                                .tooltip("A hidden widget takes no room."));
        Tabs tabs =
                new Tabs()
                        .add("Form", form)
                        .add("List", new ListView(100_000, row -> "Row " + (row + 1)))
                        .add(
                                "Text",
                                new Label(
                                        "Text wraps to the room that it has, in any script.\nΚαλημέρα · Добрый день"),
                                new Label("שלום עולם · مرحبا بالعالم"));
        return Screen.of(
                Panel.card(tabs.grow(), Button.closing("Back").alignSelf(Alignment.END))
                        .size(480, 400));
    }

    public static void main(String[] args) {
        new Menus().run();
    }
}
