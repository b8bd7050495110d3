package org.ragnavoxel.ui.tools;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.joml.Vector3d;
import org.ragnavoxel.ecs.Entity;
import org.ragnavoxel.ecs.EntityState;
import org.ragnavoxel.ecs.World;
import org.ragnavoxel.ecs.data.ComponentRegistry;
import org.ragnavoxel.ecs.data.Registration;
import org.ragnavoxel.engine.Engine;
import org.ragnavoxel.objects.Transform;
import org.ragnavoxel.overlay.Overlay;
import org.ragnavoxel.ui.Alignment;
import org.ragnavoxel.ui.Button;
import org.ragnavoxel.ui.Checkbox;
import org.ragnavoxel.ui.Label;
import org.ragnavoxel.ui.ListView;
import org.ragnavoxel.ui.Panel;
import org.ragnavoxel.ui.Screen;
import org.ragnavoxel.ui.ScrollView;
import org.ragnavoxel.ui.TextField;
import org.ragnavoxel.ui.Theme;
import org.ragnavoxel.ui.Ui;
import org.ragnavoxel.ui.Widget;

/**
 * A screen that lists the world's entities at the left, and shows the components of one at the
 * right. Values follow the running game, and the player edits those of components in the {@link
 * ComponentRegistry}. The game's time goes on unless its box is ticked.
 */
public final class Inspector {
    private static final double LIST_SECONDS = 0.5;
    private static final double VALUE_SECONDS = 0.1;

    /** A large world is listed less often, so that listing takes at most this share of the time. */
    private static final double LIST_SHARE = 0.02;

    private static final double MARKER_METRES = 0.25;

    private final Ui ui;
    private final World world;
    private final ListView list = new ListView(0, 26, this::row);
    private final TextField filter = new TextField("").placeholder("Component's name");
    private final Label count = Label.note("");
    private final Label title = new Label("").bold();
    private final Panel components = Panel.column().gap(14);
    private final List<ComponentEditor> editors = new ArrayList<>();
    private List<Entity> entities = List.of();
    private List<Class<?>> types = List.of();
    private Entity shown = Entity.NONE;
    private double untilList;
    private double untilValues;

    private Inspector(Ui ui) {
        this.ui = ui;
        world = ui.engine().world();
    }

    /** Returns the screen. */
    public static Screen create(Ui ui) {
        return new Inspector(ui).screen();
    }

    private Screen screen() {
        Engine engine = ui.engine();
        filter.onChange(_ -> relist());
        list.grow()
                .onSelect(index -> show(entities.get(index)))
                .onActivate(_ -> components.focus());
        Checkbox paused =
                new Checkbox("Pause", false)
                        .onChange(engine::setPaused)
                        .onUpdate(box -> box.setChecked(engine.isPaused()));
        Panel left =
                Panel.card(
                                Panel.row(new Label("Entities").bold().grow(), count),
                                filter,
                                list,
                                Panel.row(paused.grow(), Button.closing("Close")).wrap())
                        .padding(12)
                        .width(290)
                        .shrink(1);
        Panel right =
                Panel.card(title, new ScrollView(components).grow())
                        .padding(12)
                        .width(440)
                        .shrink(1);
        Panel both =
                Panel.row(left, Panel.spacer(), right)
                        .align(Alignment.STRETCH)
                        .widthPercent(100)
                        .basis(0)
                        .grow();
        return Screen.of(both.onUpdate(_ -> update())).backdrop(0).onOpen(this::relist);
    }

    private Widget<?> row(int index) {
        Entity entity = entities.get(index);
        String names =
                world.alive(entity)
                        ? world.componentTypes(entity).stream()
                                .map(Class::getSimpleName)
                                .collect(Collectors.joining(", "))
                        : "gone";
        return Panel.row(
                Label.note(Integer.toString(entity.index())).minWidth(24).shrink(0),
                new Label(names).small().singleLine());
    }

    private void update() {
        double seconds = ui.engine().time().seconds();
        untilList -= seconds;
        untilValues -= seconds;
        if (untilList <= 0) {
            relist();
        }
        if (untilValues <= 0) {
            refresh();
        }
        if (world.alive(shown) && world.has(shown, Transform.class)) {
            Transform at = world.get(shown, Transform.class);
            var centre = new Vector3d(at.x(), at.y(), at.z());
            ui.engine()
                    .resource(Overlay.class)
                    .worldBox(
                            new Vector3d(-MARKER_METRES).add(centre),
                            new Vector3d(MARKER_METRES).add(centre),
                            ui.theme().colour(Theme.Role.FOCUS));
        }
    }

    private void relist() {
        long start = System.nanoTime();
        String wanted = filter.text().strip().toLowerCase(Locale.ROOT);
        ComponentRegistry registry = ComponentRegistry.of(world);
        Predicate<Class<?>> matches =
                type ->
                        (type.getSimpleName()
                                        + " "
                                        + registry.find(type).map(Registration::name).orElse(""))
                                .toLowerCase(Locale.ROOT)
                                .contains(wanted);
        entities =
                world.snapshot(matches, _ -> null).states().stream()
                        .map(EntityState::entity)
                        .sorted(Comparator.comparingInt(Entity::index))
                        .toList();
        list.setCount(entities.size());
        markShown();
        count.setText(String.format(Locale.ROOT, "%,d", entities.size()));
        untilList = Math.max(LIST_SECONDS, (System.nanoTime() - start) * 1e-9 / LIST_SHARE);
    }

    private void markShown() {
        int index = entities.indexOf(shown);
        if (index != list.selected()) {
            list.setSelected(index);
        }
    }

    private void show(Entity entity) {
        shown = entity;
        types = List.of();
        editors.clear();
        components.clear();
        markShown();
        refresh();
    }

    private void refresh() {
        untilValues = VALUE_SECONDS;
        boolean alive = world.alive(shown);
        title.setText(
                shown.equals(Entity.NONE)
                        ? "Select an entity"
                        : alive ? shown.toString() : shown + " is gone");
        List<Class<?>> now = alive ? world.componentTypes(shown) : List.of();
        if (!now.equals(types)) {
            types = now;
            editors.clear();
            components.clear();
            for (Class<?> type : types) {
                editors.add(new ComponentEditor(world, shown, type, this::show));
                components.add(editors.getLast().panel());
            }
        }
        editors.forEach(ComponentEditor::refresh);
    }
}
