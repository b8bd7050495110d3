package org.ragnavoxel.destruction.internal.load;

import java.util.ArrayList;
import java.util.List;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.ragnavoxel.physics.internal.shape.PlacedShape;
import org.ragnavoxel.voxel.internal.storage.Box;

/**
 * Finds where a loose piece is pressed against the terrain or other bodies. PhysX's contacts would
 * not do: a plank that lies flat has a few, at its ends.
 */
final class SupportFinder {
    /** Hulls keep a piece off what it lies on, so supports are sought ever further. In metres. */
    private static final double[] GAPS = {0.08, 0.25};

    /** A face is sampled at most this far apart, so that a post under it is found. */
    private static final double SAMPLE_METRES = 0.09;

    private static final int MOST_SAMPLES_ALONG = 8;
    private static final int STEPS_IN_A_GAP = 3;

    private record Neighbour(PlacedShape shape, Vector3d min, Vector3d max) {}

    private final PieceLoad load;
    private final HardVoxels terrain;
    private final Grades grades;

    private final List<Neighbour> neighbours = new ArrayList<>();

    SupportFinder(PieceLoad load, HardVoxels terrain, Grades grades) {
        this.load = load;
        this.terrain = terrain;

        this.grades = grades;

        for (PlacedShape shape : load.neighbours()) {
            var neighbour = new Neighbour(shape, new Vector3d(), new Vector3d());
            shape.bounds(neighbour.min, neighbour.max);
            neighbours.add(neighbour);
        }
    }

    /** Returns a pin for each face of a node that is supported. */
    List<Bond> supportsOf(List<Node> nodes) {
        List<Bond> supports = new ArrayList<>();
        for (int i = 0; i < GAPS.length && supports.isEmpty(); i++) {
            for (Node node : nodes) {
                addSupports(node, GAPS[i], supports);
            }
        }
        return supports;
    }

    private void addSupports(Node node, double gap, List<Bond> supports) {
        Vector3d way = load.pullAt(node.centre);
        if (way.lengthSquared() == 0) {
            return;
        }
        Vector3d local = load.pose().rotation.transformInverse(way.normalize(), new Vector3d());
        Vector3d centre = toWorld(new Vector3d(node.centre));
        double reach = 2 * grades.cellMetres() + gap;
        var nearest = new Vector3d();
        List<PlacedShape> near = new ArrayList<>();
        for (Neighbour other : neighbours) {
            if (nearest.set(centre).max(other.min).min(other.max).distance(centre) < reach) {
                near.add(other.shape);
            }
        }
        for (int axis = 0; axis < 3; axis++) {
            int side = local.get(axis) < 0 ? 0 : 1;
            if (Math.abs(local.get(axis)) < 0.3 || isCovered(node, axis, side)) {
                continue;
            }
            List<Vector3d> samples = samplesOn(node, axis, side);
            var mean = new Vector3d();
            int hits = 0;
            for (Vector3d sample : samples) {
                if (isSupported(toWorld(new Vector3d(sample)), way, gap, near)) {
                    mean.lerp(sample, 1.0 / ++hits);
                }
            }
            if (hits > 0) {
                var pin =
                        CrossSection.pin(
                                Math.ceilDiv(node.part.widest[axis] * hits, samples.size()));
                supports.add(
                        new Bond(
                                side == 0 ? null : node, side == 0 ? node : null, axis, pin, mean));
            }
        }
    }

    /** Returns whether more of the piece lies against most of a node's face. */
    private static boolean isCovered(Node node, int axis, int side) {
        int area = 0;
        for (Bond bond : node.bonds) {
            area += bond.axis() == axis && bond.end(side) != node ? bond.section().area : 0;
        }
        return area > 0.9 * node.part.widest[axis];
    }

    private List<Vector3d> samplesOn(Node node, int axis, int side) {
        Box box = node.part.bounds;
        var corner = new Vector3d(node.cell.x(), node.cell.y(), node.cell.z()).mul(grades.cellEdge);
        Vector3d min =
                new Vector3d(box.minX(), box.minY(), box.minZ())
                        .add(corner)
                        .mul(grades.voxelMetres);
        Vector3d size =
                new Vector3d(box.maxX(), box.maxY(), box.maxZ())
                        .add(corner)
                        .mul(grades.voxelMetres)
                        .sub(min);
        int u = CellVoxels.bitAxis(axis);
        int v = CellVoxels.rowAxis(axis);
        int alongU = (int) Math.min(MOST_SAMPLES_ALONG, Math.ceil(size.get(u) / SAMPLE_METRES));
        int alongV = (int) Math.min(MOST_SAMPLES_ALONG, Math.ceil(size.get(v) / SAMPLE_METRES));
        List<Vector3d> samples = new ArrayList<>();
        for (int i = 0; i < alongU; i++) {
            for (int j = 0; j < alongV; j++) {
                samples.add(
                        new Vector3d()
                                .setComponent(axis, side)
                                .setComponent(u, (i + 0.5) / alongU)
                                .setComponent(v, (j + 0.5) / alongV)
                                .mul(size)
                                .add(min));
            }
        }
        return samples;
    }

    private boolean isSupported(
            Vector3dc point, Vector3dc way, double gap, List<PlacedShape> near) {
        var probe = new Vector3d();
        for (int step = 1; step <= STEPS_IN_A_GAP; step++) {
            if (terrain.contains(point.fma(gap * step / STEPS_IN_A_GAP, way, probe))) {
                return true;
            }
        }
        for (PlacedShape shape : near) {
            if (shape.enter(point, way, gap) != null) {
                return true;
            }
        }
        return false;
    }

    private Vector3d toWorld(Vector3d point) {
        return load.pose().toWorld(point.sub(load.shape().pivot()), point);
    }
}
