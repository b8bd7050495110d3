package org.ragnavoxel.ui.tools;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.ecs.Entity;
import org.ragnavoxel.ecs.World;
import org.ragnavoxel.ecs.data.ByteString;
import org.ragnavoxel.ecs.data.ComponentData;
import org.ragnavoxel.ecs.data.ComponentRegistry;
import org.ragnavoxel.ecs.data.EntityId;
import org.ragnavoxel.ecs.data.Registration;
import org.ragnavoxel.ecs.data.Struct;
import org.ragnavoxel.ui.Button;
import org.ragnavoxel.ui.Checkbox;
import org.ragnavoxel.ui.Label;
import org.ragnavoxel.ui.Panel;
import org.ragnavoxel.ui.TextField;
import org.ragnavoxel.ui.Theme;
import org.ragnavoxel.ui.Widget;

/** Shows one component of an entity as a form, and writes the player's changes back. */
final class ComponentEditor {
    private static final int MAX_VALUES = 200;
    private static final int MAX_TEXT = 300;

    /** The place of a value, and what decides which control it gets. */
    private record Shape(FieldPath path, Class<?> kind) {}

    private final World world;
    private final Entity entity;
    private final Class<?> type;
    private final ComponentRegistry registry;
    private final Consumer<Entity> follow;
    private final Panel form = Panel.column().gap(4);
    private final Label note = Label.note("").setVisible(false);
    private final Label error = new Label("").small().colour(Theme.Role.DANGER).setVisible(false);
    private final Map<FieldPath, @Nullable Object> values = new LinkedHashMap<>();
    private final List<Runnable> refreshers = new ArrayList<>();
    private List<Shape> shapes = List.of();

    ComponentEditor(World world, Entity entity, Class<?> type, Consumer<Entity> follow) {
        this.world = world;
        this.entity = entity;
        this.type = type;
        this.follow = follow;
        registry = ComponentRegistry.of(world);
    }

    Panel panel() {
        String name = registry.find(type).map(Registration::name).orElse("not registered");
        return Panel.column(
                        Panel.row(new Label(type.getSimpleName()).bold().grow(), Label.note(name)),
                        form,
                        note,
                        error)
                .gap(4);
    }

    void refresh() {
        values.clear();
        String remark;
        try {
            if (registry.find(type).isPresent()) {
                collect(FieldPath.ROOT, data().fields());
                remark =
                        values.size() < MAX_VALUES
                                ? ""
                                : "Only the first " + MAX_VALUES + " values are shown.";
            } else {
                remark = shortened(world.get(entity, type));
            }
        } catch (RuntimeException e) {
            remark = shortened(e);
        }
        note.setText(remark).setVisible(!remark.isEmpty());
        List<Shape> now = new ArrayList<>();
        values.forEach(
                (path, value) ->
                        now.add(new Shape(path, value == null ? Void.class : value.getClass())));
        if (!now.equals(shapes)) {
            shapes = now;
            build();
        }
        refreshers.forEach(Runnable::run);
    }

    private ComponentData data() {
        return registry.toData(world.get(entity, type), other -> new EntityId(1, other.bits()));
    }

    private void collect(FieldPath path, @Nullable Object value) {
        if (value instanceof Struct struct) {
            struct.names().forEach(name -> collect(path.then(name), struct.get(name)));
        } else if (value instanceof List<?> list && !list.isEmpty()) {
            for (int i = 0; i < list.size() && values.size() < MAX_VALUES; i++) {
                collect(path.then(i), list.get(i));
            }
        } else if (values.size() < MAX_VALUES) {
            values.put(path, value);
        }
    }

    private void build() {
        form.clear();
        refreshers.clear();
        for (Shape shape : shapes) {
            form.add(
                    Panel.row(
                            Label.note(shape.path.toString()).singleLine().basis(0).grow(2),
                            controlFor(shape.path).basis(0).grow(3)));
        }
    }

    private Widget<?> controlFor(FieldPath path) {
        Object first = values.get(path);
        if (first instanceof Boolean) {
            Checkbox box = new Checkbox("", false).onChange(on -> write(path, () -> on));
            refreshers.add(() -> box.setChecked(Boolean.TRUE.equals(values.get(path))));
            return box;
        }
        if (first instanceof Number || first instanceof String) {
            TextField field =
                    new TextField("")
                            .height(28)
                            .onCommit(text -> write(path, () -> parse(text, first)));
            refreshers.add(
                    () -> {
                        if (!field.isEdited()) {
                            field.setText(textOf(path, values.get(path)));
                        }
                    });
            return field;
        }
        if (first instanceof EntityId) {
            Supplier<Entity> target =
                    () -> handleOf((EntityId) Objects.requireNonNull(values.get(path)));
            Button link = new Button("", () -> follow.accept(target.get())).height(28);
            refreshers.add(
                    () ->
                            link.setText(
                                            target.get().equals(Entity.NONE)
                                                    ? "none"
                                                    : target.get().toString())
                                    .setEnabled(world.alive(target.get())));
            return link;
        }
        Label label = new Label("").small().singleLine();
        refreshers.add(
                () ->
                        label.setText(
                                values.get(path) instanceof ByteString bytes
                                        ? bytes.size() + " bytes"
                                        : shortened(values.get(path))));
        return label;
    }

    /** Changes one value of the component as it is now, so that the game's own changes stay. */
    private void write(FieldPath path, Supplier<Object> value) {
        try {
            ComponentData now = data();
            var changed =
                    new ComponentData(
                            now.name(),
                            now.version(),
                            (Struct) path.replace(now.fields(), value.get()));
            world.set(entity, registry.fromData(changed, ComponentEditor::handleOf));
            error.setVisible(false);
        } catch (RuntimeException e) {
            error.setText(shortened(Objects.requireNonNullElse(e.getMessage(), e)))
                    .setVisible(true);
        }
    }

    private static Entity handleOf(EntityId id) {
        return id.equals(EntityId.NONE) ? Entity.NONE : Entity.ofBits(id.serial());
    }

    private static String textOf(FieldPath path, @Nullable Object value) {
        boolean colour = path.toString().matches("(?i).*(colou?r|rgb|tint)");
        return colour && value instanceof Long bits && bits >= 0
                ? "0x%06X".formatted(bits)
                : String.valueOf(value);
    }

    private static Object parse(String text, Object example) {
        if (example instanceof String) {
            return text;
        }
        String number = text.strip().replace(',', '.');
        try {
            if (number.matches("(?i)(0x|#).*")) {
                return Long.decode(number);
            }
            if (example instanceof Long) {
                return Long.valueOf(number);
            }
            double real = new BigDecimal(number).doubleValue();
            if (Double.isInfinite(real)) {
                throw new NumberFormatException();
            }
            return real;
        } catch (NumberFormatException e) {
            throw new IllegalArgumentException(
                    "'%s' is not a %s"
                            .formatted(text, example instanceof Long ? "whole number" : "number"),
                    e);
        }
    }

    private static String shortened(@Nullable Object value) {
        String text = String.valueOf(value);
        return text.length() > MAX_TEXT ? text.substring(0, MAX_TEXT) + "…" : text;
    }
}
