package org.ragnavoxel.examples.game.play;

import java.util.List;
import java.util.stream.Stream;
import org.ragnavoxel.voxel.Material;
import org.ragnavoxel.voxel.Palette;
import org.ragnavoxel.voxel.primitives.Primitive;
import org.ragnavoxel.voxel.primitives.Priority;

/** Digging, building and painting are one thing: stamping a shape, each by its own priority. */
final class Brush {
    private static final List<Double> WIDTHS_METRES = List.of(0.125, 0.25, 0.5, 1.0, 2.0, 4.0, 8.0);

    final Choice<Shape> shape;
    final Choice<Double> widthMetres;
    final Choice<Integer> material;
    private final Priority priority;

    private Brush(Priority priority, Shape shape, double widthMetres, List<Integer> ids) {
        this.priority = priority;
        this.shape = new Choice<>(List.of(Shape.values()), shape);
        this.widthMetres = new Choice<>(WIDTHS_METRES, widthMetres);
        material = new Choice<>(ids, ids.getFirst());
    }

    static Brush forDigging() {
        return new Brush(Priority.CARVE, Shape.BALL, 2, List.of(Palette.AIR));
    }

    static Brush forBuilding(Palette palette) {
        var ids = idsIn(palette, "stone", "wood", "brick", "glass", "lamp", "rock", "sand", "turf");
        return new Brush(Priority.ALWAYS, Shape.CUBE, 0.5, ids);
    }

    static Brush forPainting(Palette palette) {
        var ids =
                idsIn(
                        palette,
                        "red paint",
                        "yellow paint",
                        "green paint",
                        "blue paint",
                        "white paint",
                        "lamp",
                        "sand",
                        "turf");
        return new Brush(Priority.PAINT_ONLY, Shape.BALL, 0.5, ids);
    }

    Shape.Placed at(Aim aim) {
        return shape.get().at(aim, widthMetres.get(), priority == Priority.ALWAYS);
    }

    Primitive stroke(Aim aim) {
        return at(aim).of(material.get()).withPriority(priority);
    }

    /** Leaves out what a world lacks. */
    private static List<Integer> idsIn(Palette palette, String... names) {
        List<String> known = palette.materials().stream().map(Material::name).toList();
        return Stream.of(names).filter(known::contains).map(palette::idOf).toList();
    }
}
