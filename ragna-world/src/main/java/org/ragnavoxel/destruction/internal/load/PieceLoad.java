package org.ragnavoxel.destruction.internal.load;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.destruction.internal.fracture.Cracks;
import org.ragnavoxel.destruction.internal.fracture.PieceCracks;
import org.ragnavoxel.destruction.internal.fracture.PieceFracture;
import org.ragnavoxel.physics.internal.BlockSource;
import org.ragnavoxel.physics.internal.BodyPose;
import org.ragnavoxel.physics.internal.shape.PlacedShape;
import org.ragnavoxel.physics.internal.shape.VoxelShape;
import org.ragnavoxel.voxel.VoxelVolume;

/**
 * A loose piece at the moment that it lands or rests. Vectors are along the world's axes.
 *
 * @param pull the force on a kilogram at its pivot: gravity, less its acceleration
 * @param twist its angular deceleration
 * @param speed what it has lost in landing, which if much makes it fail everywhere at once; 0 at
 *     rest
 * @param neighbours the bodies that it may lie on
 */
public record PieceLoad(
        VoxelShape shape,
        BodyPose pose,
        Vector3dc pull,
        Vector3dc twist,
        double speed,
        List<PlacedShape> neighbours) {
    private static final int MOST_ROUNDS = 3;

    /** PhysX stops a piece at once. Real edges crumble, and take about this long. */
    private static final double STOPPING_SECONDS = 0.025;

    /** They give way by this much, so a slow landing takes longer and is softer. */
    private static final double STOPPING_METRES = 0.05;

    /** A slower landing is no blow: the first cracks relieve the rest, as they do at rest. */
    private static final double BLOW_SPEED = 3.5;

    /** Returns the load of a landing that has taken some of a piece's velocity and spin. */
    public static PieceLoad ofLanding(
            VoxelShape shape,
            BodyPose pose,
            Vector3dc lost,
            Vector3dc spinLost,
            double gravity,
            List<PlacedShape> neighbours) {
        double speed = lost.length() + shape.half().length() * spinLost.length();
        double seconds = Math.max(STOPPING_SECONDS, 2 * STOPPING_METRES / speed);
        return new PieceLoad(
                shape,
                pose,
                lost.div(seconds, new Vector3d()).sub(0, gravity, 0),
                spinLost.div(seconds, new Vector3d()),
                speed,
                neighbours);
    }

    /**
     * Finds how it breaks, on a worker. Returns null if it holds.
     *
     * @param coarseness from 0; with each, it breaks into about a quarter as many pieces
     */
    public @Nullable PieceCracks solve(
            LoadSolver terrainSolver, BlockSource terrain, int coarseness) {
        VoxelVolume cells = shape.cells();
        int level = cells.region().level();
        LoadSolver solver =
                shape.materials().equals(terrainSolver.grades.materials) && level == terrain.level()
                        ? terrainSolver
                        : new LoadSolver(shape.materials(), level, terrainSolver.jobs);
        var grid =
                new CellGrid(
                        solver.shapes, LoadSolver.blocksOf(PieceFracture.blocksOf(cells)), null);
        List<GridPoint> seeds = new ArrayList<>();
        cells.grid()
                .bricks()
                .scaled(8)
                .touched(solver.grades.cellShift)
                .forEach(
                        (x, y, z) -> {
                            var cell = new GridPoint(x, y, z);
                            if (!grid.isEmpty(cell)) {
                                seeds.add(cell);
                            }
                        });
        var graph = new LoadGraph(grid, seeds, _ -> true, solver.jobs);
        if (graph.truncated || !graph.canBreak()) {
            return null;
        }
        var ground = new HardVoxels(terrain, terrainSolver.grades.materials);
        List<Bond> supports =
                new SupportFinder(this, ground, solver.grades).supportsOf(graph.nodes);
        Cracks cracks =
                supports.isEmpty() ? null : fail(Structure.of(graph, supports, coarseness), solver);
        if (cracks == null) {
            return null;
        }
        Bond hardest =
                Collections.max(
                        supports,
                        Comparator.comparingDouble(each -> pullAt(each.centre()).length()));
        return new PieceCracks(cracks, hardest.centre(), solver.jobs);
    }

    /** Returns the force on a kilogram at a point of its cells, along the world's axes. */
    Vector3d pullAt(Vector3dc point) {
        Vector3d arm = pose.rotation.transform(point.sub(shape.pivot(), new Vector3d()));
        return twist.cross(arm, arm).add(pull);
    }

    private @Nullable Cracks fail(Structure structure, LoadSolver solver) {
        int[] whole = structure.pieces();
        var failure = new ProgressiveFailure(structure, _ -> 1);
        do {
            structure.solve(point -> pose.rotation.transformInverse(pullAt(point)), solver.jobs);
        } while ((speed > BLOW_SPEED ? failure.breakAll() : failure.breakWeakest())
                && failure.rounds < MOST_ROUNDS);
        int[] groups = structure.pieces();
        if (Arrays.equals(whole, groups)) {
            return null;
        }
        // What has not split stays with the heaviest part, as twigs that only foliage joins to it.
        double[] kilograms = new double[groups.length + 1];
        boolean[] split = new boolean[groups.length + 1];
        int heaviest = 0;
        for (int element = 0; element < groups.length; element++) {
            kilograms[groups[element]] += structure.kilograms[element];
            heaviest =
                    kilograms[groups[element]] > kilograms[heaviest] ? groups[element] : heaviest;
            split[whole[element]] |= groups[element] != whole[element];
        }
        for (int element = 0; element < groups.length; element++) {
            groups[element] =
                    split[whole[element]] && groups[element] != heaviest ? groups[element] : 0;
        }
        return failure.cracks(groups, solver.jobs);
    }
}
