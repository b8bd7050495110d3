package org.ragnavoxel.examples.game.menu;

import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.time.format.FormatStyle;
import java.util.List;
import org.ragnavoxel.ui.Button;
import org.ragnavoxel.ui.Dialog;
import org.ragnavoxel.ui.Label;
import org.ragnavoxel.ui.ListView;
import org.ragnavoxel.ui.Panel;
import org.ragnavoxel.ui.Screen;
import org.ragnavoxel.ui.TextField;
import org.ragnavoxel.ui.Ui;
import org.ragnavoxel.ui.Widget;

/** Lists the player's worlds, to play, make and delete them. */
final class WorldsScreen {
    private static final DateTimeFormatter DATES =
            DateTimeFormatter.ofLocalizedDateTime(FormatStyle.MEDIUM, FormatStyle.SHORT)
                    .withZone(ZoneId.systemDefault());

    private final Ui ui;
    private final Worlds worlds;
    private final ListView list = new ListView(0, 44, this::row);
    private final Button play = new Button("Play", this::play).primary();
    private final Button delete = new Button("Delete", this::askToDelete);
    private List<Worlds.Saved> saved = List.of();

    private WorldsScreen(Ui ui, Worlds worlds) {
        this.ui = ui;
        this.worlds = worlds;
    }

    static Screen create(Ui ui, Worlds worlds) {
        return new WorldsScreen(ui, worlds).screen();
    }

    private Screen screen() {
        Panel buttons =
                Panel.row(
                        new Button("New world", this::askForNew),
                        delete,
                        Panel.spacer(),
                        Button.closing("Back"),
                        play);
        Panel card =
                Panel.card(
                        Label.heading("Worlds"),
                        list.grow().onActivate(_ -> play()),
                        buttons.wrap());
        return Screen.of(card.gap(14).size(540, 420)).onOpen(this::refresh);
    }

    private Widget<?> row(int index) {
        Worlds.Saved world = saved.get(index);
        return Panel.row(
                new Label(world.name()).bold().singleLine().grow(),
                Label.note(DATES.format(world.played())).singleLine());
    }

    private void refresh() {
        saved = worlds.list();
        list.setCount(saved.size())
                .setSelected(saved.isEmpty() ? -1 : 0)
                .setEnabled(!saved.isEmpty());
        play.setEnabled(!saved.isEmpty());
        delete.setEnabled(!saved.isEmpty());
    }

    private void play() {
        Attempt.run(ui, () -> worlds.play(saved.get(list.selected()).name()));
    }

    private void askForNew() {
        List<String> taken = saved.stream().map(Worlds.Saved::name).toList();
        int number = 1;
        while (taken.contains("World " + number)) {
            number++;
        }
        var name = new TextField("World " + number).maxLength(Worlds.LONGEST_NAME);
        var seed = new TextField("").placeholder("By chance").maxLength(40);
        Runnable create =
                () ->
                        Attempt.run(
                                ui, () -> worlds.create(name.text().strip(), seed.text().strip()));
        ui.open(
                Dialog.of(
                        "New world",
                        Panel.column(Panel.labelled("Name", name), Panel.labelled("Seed", seed)),
                        Button.closing("Cancel"),
                        new Button("Create", create).primary()));
    }

    private void askToDelete() {
        String name = saved.get(list.selected()).name();
        ui.open(
                Dialog.confirm(
                        "Delete this world?",
                        name + " and its saved games will be gone for good.",
                        "Delete",
                        () -> {
                            Attempt.run(ui, () -> worlds.delete(name));
                            refresh();
                        }));
    }
}
