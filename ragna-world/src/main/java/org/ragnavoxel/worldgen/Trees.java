package org.ragnavoxel.worldgen;

import static org.ragnavoxel.voxel.internal.checks.Checks.within;

import java.util.List;
import org.ragnavoxel.core.random.Hash;
import org.ragnavoxel.terrain.ReferenceWorld;
import org.ragnavoxel.terrain.internal.Species;
import org.ragnavoxel.terrain.internal.Tree;
import org.ragnavoxel.voxel.Material;
import org.ragnavoxel.voxel.Palette;

/**
 * The trees of the {@link ReferenceWorld}, as props for any world. No two are alike. Each is one
 * piece whose crown keeps clear of its neighbours, so it falls when its trunk is cut. From afar a
 * forest is a canopy on the ground.
 */
public final class Trees {
    /** The form of a tree. Later releases may add constants. */
    public enum Shape {
        /** A thick trunk and a wide crown. */
        OAK(Species.OAK),
        /** A taller and narrower crown. */
        BEECH(Species.BEECH),
        /** A thin trunk and a slender crown. */
        BIRCH(Species.BIRCH),
        /** A round crown of middling width. */
        MAPLE(Species.MAPLE),
        /** A narrow conifer. */
        SPRUCE(Species.SPRUCE),
        /** A wider conifer. */
        FIR(Species.FIR);

        private final Species species;

        Shape(Species species) {
            this.species = species;
        }
    }

    private static final double LEAST_RADIUS = 1.2;

    /** Up to this share of its height no tree has leaves. */
    private static final double BARE_SHARE = 0.15;

    private Trees() {}

    /** Returns oaks of 9 to 14 m. */
    public static Prop oak() {
        return of(Shape.OAK);
    }

    /** Returns birches of 9 to 14 m. */
    public static Prop birch() {
        return of(Shape.BIRCH);
    }

    /** Returns spruces of 9 to 14 m. */
    public static Prop spruce() {
        return of(Shape.SPRUCE);
    }

    /** Returns trees of 9 to 14 m, with the reference world's materials. */
    public static Prop of(Shape shape) {
        Palette usual = ReferenceWorld.PALETTE;
        return of(
                shape,
                usual.material(usual.idOf(shape.species.bark())),
                usual.material(usual.idOf(shape.species.foliage)));
    }

    /** Returns trees of 9 to 14 m, with your materials. */
    public static Prop of(Shape shape, Material bark, Material leaves) {
        return of(shape, bark, leaves, Tree.MIN_HEIGHT, Tree.MAX_HEIGHT);
    }

    /** Returns trees with your materials and heights, which may be from 3 to 30 m. */
    public static Prop of(
            Shape shape, Material bark, Material leaves, double minMetres, double maxMetres) {
        within("The least height of trees", minMetres, 3, 30);
        within("The greatest height of trees", maxMetres, minMetres, 30);
        Species species = shape.species;
        var size =
                new Prop.Size(
                        reach(Math.max(LEAST_RADIUS, maxMetres * species.spread)),
                        maxMetres + 1,
                        maxMetres / 2);
        return new Prop(
                List.of(shape.name(), minMetres, bark.name(), leaves.name()),
                size,
                List.of(bark, leaves),
                List.of(leaves),
                (site, room, slope) -> {
                    double height =
                            minMetres
                                    + (maxMetres - minMetres) * Hash.unit(Hash.of(site.seed(), 1));
                    double radius =
                            Math.max(LEAST_RADIUS, species.crownRadius(height, room, slope));
                    var tree =
                            new Tree(
                                    site.x(),
                                    site.y(),
                                    site.z(),
                                    height,
                                    radius,
                                    species,
                                    site.id(bark),
                                    site.id(leaves),
                                    site.seed());
                    return new Placed(
                            site.x(),
                            site.z(),
                            Math.min(size.reach(), reach(Math.max(radius, 0.12 * height))),
                            tree.bottom(),
                            site.y() + BARE_SHARE * height,
                            tree.top() + 0.3,
                            tree::stamp);
                });
    }

    private static double reach(double crownRadius) {
        return 1.04 * crownRadius + Tree.FRINGE + 0.2;
    }
}
