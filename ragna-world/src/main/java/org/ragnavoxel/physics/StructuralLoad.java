package org.ragnavoxel.physics;

import java.util.List;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.cells.internal.VoxelBoxes;
import org.ragnavoxel.destruction.internal.LoadScheduler;
import org.ragnavoxel.destruction.internal.load.BondStress;
import org.ragnavoxel.physics.PhysicsOutlines.LineSink;
import org.ragnavoxel.voxel.internal.checks.Checks;

/**
 * The query and the debug view of the load in a physics' terrain. Failing under load needs neither.
 * It belongs to the thread of the physics.
 *
 * {@snippet :
 * StructuralLoad.of(physics()).draw(camera().position(), 16, overlay()::worldLine);
 * }
 */
public final class StructuralLoad {
    private static final double MOST_METRES = 32;
    private static final LoadMap NOTHING = new LoadMap(List.of());

    /** The view is measured again once its middle has moved by this share of its radius. */
    private static final double MOVED_SHARE = 0.25;

    private record View(LoadScheduler of, long version, Vector3dc around, double metres) {}

    private final Physics physics;
    private LoadMap shown = NOTHING;
    private @Nullable View asked;
    private boolean measuring;

    StructuralLoad(Physics physics) {
        this.physics = physics;
    }

    /** Returns that of a physics. */
    public static StructuralLoad of(Physics physics) {
        return physics.structuralLoad();
    }

    /**
     * Has a worker solve all that stands within a distance of a point, with whatever is joined to
     * it. The ground and its surface have no bonds. Nothing breaks because of this call.
     *
     * @param metres at most 32
     * @return completed in a later update of the physics, so call {@link Physics#awaitSettled}
     *     before waiting for it on this thread
     */
    public CompletableFuture<LoadMap> measure(Vector3dc around, double metres) {
        check(around, metres);
        LoadScheduler scheduler = physics.loadScheduler();
        if (scheduler == null) {
            return CompletableFuture.completedFuture(NOTHING);
        }
        var map = new CompletableFuture<LoadMap>();
        scheduler.measure(
                VoxelBoxes.around(around, metres),
                bonds -> new LoadMap(bonds.stream().map(StructuralLoad::toLoad).toList()),
                map::complete,
                () ->
                        map.completeExceptionally(
                                new IllegalStateException("The load could not be solved")));
        return map;
    }

    /**
     * {@linkplain LoadMap#draw Draws} the load near a point. Call it in each frame: it shows the
     * last measurement, and asks for another after an edit or a move.
     *
     * @param metres at most 32
     */
    public void draw(Vector3dc around, double metres, LineSink lines) {
        check(around, metres);
        Objects.requireNonNull(lines, "lines");
        LoadScheduler scheduler = physics.loadScheduler();
        if (scheduler == null) {
            shown = NOTHING;
            asked = null;
        } else if (!measuring && !isCurrent(scheduler, around, metres)) {
            var middle = new Vector3d(around);
            asked = new View(scheduler, scheduler.version(), middle, metres);
            measuring = true;
            var _ =
                    measure(middle, metres)
                            .whenComplete(
                                    (map, failure) -> {
                                        measuring = false;
                                        shown =
                                                failure == null
                                                        ? map.near(middle, metres)
                                                        : NOTHING;
                                    });
        }
        shown.draw(lines);
    }

    private boolean isCurrent(LoadScheduler scheduler, Vector3dc around, double metres) {
        return asked != null
                && asked.of.equals(scheduler)
                && asked.version == scheduler.version()
                && asked.metres == metres
                && asked.around.distance(around) <= MOVED_SHARE * metres;
    }

    private static void check(Vector3dc around, double metres) {
        Checks.inWorld("A point", around);
        Checks.within("metres", metres, 0, MOST_METRES);
    }

    private static BondLoad toLoad(BondStress bond) {
        return new BondLoad(
                bond.centre(),
                bond.outline(),
                bond.squareMetres(),
                bond.tension(),
                bond.compression(),
                bond.shear());
    }
}
