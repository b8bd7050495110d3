package org.ragnavoxel.physics.internal.body;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.SequencedSet;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.physics.internal.physx.PhysxScene;
import org.ragnavoxel.voxel.internal.storage.Box;

/**
 * Gives each body a scene whose origin is near it, since PhysX computes in floats.
 *
 * <p>Bodies claim the cells of a grid that they can reach within a step. Those that share a cell or
 * a {@link Tie} are one cluster, and a cluster is always in one scene. Scenes stand on a coarser
 * grid, and serve any number of clusters.
 */
final class SceneMap {
    private static final double CELL_METRES = 32;
    private static final double MARGIN_METRES = 1;
    private static final double SCENE_SPACING_METRES = 1024;

    /** It is more than half the spacing, so that nothing goes to and fro between two scenes. */
    private static final double RANGE_METRES = 640;

    /** From this many scenes on, one serves a range in which floats are 0.25 mm coarse. */
    private static final int MANY_SCENES = 128;

    private static final double WIDE_RANGE_METRES = 4096;

    /** The range once no more can be had, in which floats are 1 mm coarse. */
    private static final double WIDEST_RANGE_METRES = 16_384;

    private static final int STEPS_KEPT_EMPTY = 120;

    private record Cell(int x, int y, int z) {}

    private static final class Use {
        int bodies;
        int emptySteps;
    }

    private final Map<Cell, SequencedSet<Body>> cells = new HashMap<>();
    private final Map<Vector3dc, PhysxScene> byOrigin = new HashMap<>();
    private final Map<PhysxScene, Use> scenes = new LinkedHashMap<>();
    private final List<Body> doubtful = new ArrayList<>();
    private final List<Body> homeless = new ArrayList<>();
    private final Function<Vector3dc, @Nullable PhysxScene> opening;
    private final Consumer<Body> leaving;
    private final Consumer<PhysxScene> closing;

    /**
     * Takes what makes a scene if it can, and what empties it of a body, and of all else at its
     * end.
     */
    SceneMap(
            Function<Vector3dc, @Nullable PhysxScene> opening,
            Consumer<Body> leaving,
            Consumer<PhysxScene> closing) {
        this.opening = opening;
        this.leaving = leaving;
        this.closing = closing;
    }

    Set<PhysxScene> scenes() {
        return scenes.keySet();
    }

    /** Follows a body that may have moved, and may go a distance in the next step. */
    void claim(Body body, double metres) {
        double margin = MARGIN_METRES + body.reachMetres + metres;
        int x0 = cellAt(body.min.x - margin);
        int y0 = cellAt(body.min.y - margin);
        int z0 = cellAt(body.min.z - margin);
        int x1 = cellAt(body.max.x + margin) + 1;
        int y1 = cellAt(body.max.y + margin) + 1;
        int z1 = cellAt(body.max.z + margin) + 1;
        Box was = body.claimed;
        if (was == null
                || was.minX() != x0
                || was.minY() != y0
                || was.minZ() != z0
                || was.maxX() != x1
                || was.maxY() != y1
                || was.maxZ() != z1) {
            move(body, new Box(x0, y0, z0, x1, y1, z1));
        }
    }

    /** Has a body's cluster looked at before the next step. */
    void doubt(Body body) {
        doubtful.add(body);
    }

    /** Puts each cluster that has changed into one scene, and closes scenes that are long empty. */
    void assign() {
        doubtful.addAll(homeless);
        homeless.clear();
        if (!doubtful.isEmpty()) {
            Set<Body> seen = new HashSet<>();
            for (Body body : doubtful) {
                if (body.claimed != null && seen.add(body)) {
                    List<Body> cluster = clusterOf(body, seen);
                    PhysxScene scene = sceneFor(cluster);
                    if (scene == null) {
                        cluster.forEach(this::leave);
                        homeless.addAll(cluster);
                    } else {
                        cluster.forEach(each -> join(each, scene));
                    }
                }
            }
            doubtful.clear();
        }
        for (var each = scenes.entrySet().iterator(); each.hasNext(); ) {
            Map.Entry<PhysxScene, Use> entry = each.next();
            Use use = entry.getValue();
            use.emptySteps = use.bodies == 0 ? use.emptySteps + 1 : 0;
            if (use.emptySteps > (scenes.size() < MANY_SCENES ? STEPS_KEPT_EMPTY : 0)) {
                close(entry.getKey());
                each.remove();
            }
        }
    }

    /** Returns whether the last {@link #assign} has left a cluster with no scene. */
    boolean isShort() {
        return !homeless.isEmpty();
    }

    /** Forgets a body, and takes it out of its scene. */
    void remove(Body body) {
        leave(body);
        unclaim(body);
    }

    /** Closes every scene, once every body has been removed. */
    void close() {
        scenes.keySet().forEach(this::close);
        scenes.clear();
        homeless.clear();
        doubtful.clear();
    }

    private void move(Body body, Box claimed) {
        unclaim(body);
        body.claimed = claimed;
        int doubts = doubtful.size();
        claimed.forEach(
                (x, y, z) -> {
                    SequencedSet<Body> others =
                            cells.computeIfAbsent(new Cell(x, y, z), _ -> new LinkedHashSet<>());
                    // Those in a cell agree on their scene, or one of them is in doubt already.
                    PhysxScene theirs = others.isEmpty() ? null : others.getFirst().scene;
                    if (theirs != null && body.scene == null && body.ties.isEmpty()) {
                        join(body, theirs);
                    } else if (theirs != null && !theirs.equals(body.scene)) {
                        doubt(body);
                    }
                    others.add(body);
                });
        if (doubts == doubtful.size()
                && (body.scene == null || !isNear(body.scene, body.pose.position))) {
            doubt(body);
        }
    }

    private void unclaim(Body body) {
        Box claimed = body.claimed;
        body.claimed = null;
        if (claimed != null) {
            claimed.forEach(
                    (x, y, z) ->
                            cells.computeIfPresent(
                                    new Cell(x, y, z),
                                    (_, all) -> all.remove(body) && all.isEmpty() ? null : all));
        }
    }

    private List<Body> clusterOf(Body first, Set<Body> seen) {
        List<Body> cluster = new ArrayList<>(List.of(first));
        Set<Cell> searched = new HashSet<>();
        Consumer<Body> take =
                other -> {
                    if (other.claimed != null && seen.add(other)) {
                        cluster.add(other);
                    }
                };
        for (int i = 0; i < cluster.size(); i++) {
            Body body = cluster.get(i);
            body.ties.forEach(tie -> take.accept(tie.other(body)));
            if (body.claimed != null) {
                body.claimed.forEach(
                        (x, y, z) -> {
                            var cell = new Cell(x, y, z);
                            if (searched.add(cell) && cells.containsKey(cell)) {
                                cells.get(cell).forEach(take);
                            }
                        });
            }
        }
        return cluster;
    }

    /** Prefers, among the scenes that are near enough, the one that most are in already. */
    private @Nullable PhysxScene sceneFor(List<Body> cluster) {
        var min = new Vector3d(Double.POSITIVE_INFINITY);
        var max = new Vector3d(Double.NEGATIVE_INFINITY);
        Map<PhysxScene, Integer> counts = new LinkedHashMap<>();
        for (Body body : cluster) {
            min.min(body.pose.position);
            max.max(body.pose.position);
            if (body.scene != null) {
                counts.merge(body.scene, 1, Integer::sum);
            }
        }
        Vector3d middle = min.add(max).mul(0.5);
        counts.keySet().removeIf(scene -> !isNear(scene, middle));
        return counts.isEmpty()
                ? sceneAt(middle)
                : Collections.max(counts.entrySet(), Map.Entry.comparingByValue()).getKey();
    }

    /** A process can have few scenes, so the more there are, the further each has to reach. */
    private @Nullable PhysxScene sceneAt(Vector3dc point) {
        Vector3d origin =
                point.div(SCENE_SPACING_METRES, new Vector3d()).round().mul(SCENE_SPACING_METRES);
        PhysxScene scene = scenes.size() < MANY_SCENES ? null : nearest(point, WIDE_RANGE_METRES);
        scene = scene != null ? scene : byOrigin.computeIfAbsent(origin, opening);
        return scene != null ? scene : nearest(point, WIDEST_RANGE_METRES);
    }

    private @Nullable PhysxScene nearest(Vector3dc point, double mostMetres) {
        PhysxScene nearest = null;
        double least = mostMetres;
        for (PhysxScene scene : scenes.keySet()) {
            double metres = distance(scene, point);
            if (metres <= least) {
                nearest = scene;
                least = metres;
            }
        }
        return nearest;
    }

    private void join(Body body, PhysxScene scene) {
        if (!scene.equals(body.scene)) {
            leave(body);
            body.scene = scene;
            scenes.computeIfAbsent(scene, _ -> new Use()).bodies++;
        }
    }

    private void leave(Body body) {
        Use use = scenes.get(body.scene);
        if (use != null) {
            leaving.accept(body);
            use.bodies--;
            body.scene = null;
        }
    }

    private void close(PhysxScene scene) {
        closing.accept(scene);
        byOrigin.remove(scene.origin());
        scene.close();
    }

    private static boolean isNear(PhysxScene scene, Vector3dc point) {
        return distance(scene, point) <= RANGE_METRES;
    }

    /** Returns the longest of the distances along the axes. */
    private static double distance(PhysxScene scene, Vector3dc point) {
        Vector3dc origin = scene.origin();
        return Math.max(
                Math.abs(point.y() - origin.y()),
                Math.max(Math.abs(point.x() - origin.x()), Math.abs(point.z() - origin.z())));
    }

    private static int cellAt(double metres) {
        return (int) Math.floor(metres / CELL_METRES);
    }
}
