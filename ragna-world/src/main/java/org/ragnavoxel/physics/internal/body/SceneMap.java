package org.ragnavoxel.physics.internal.body;

import java.util.ArrayList;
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
import org.ragnavoxel.physics.internal.physx.PhysxScene;
import org.ragnavoxel.voxel.internal.storage.Box;

/**
 * Gives each member a scene whose origin is near it, since PhysX computes in floats.
 *
 * <p>Members claim the cells of a grid that they can reach within a step. Those that share a cell
 * or a {@link Tie} are one cluster, and a cluster is always in one scene. Scenes stand on a coarser
 * grid, and serve any number of clusters.
 */
final class SceneMap {
    private static final double CELL_METRES = 32;
    private static final double MARGIN_METRES = 1;
    private static final double SCENE_SPACING_METRES = 1024;

    /** It is more than half the spacing, so that nothing goes to and fro between two scenes. */
    private static final double RANGE_METRES = 640;

    private static final int STEPS_KEPT_EMPTY = 120;

    private record Cell(int x, int y, int z) {}

    private static final class Use {
        int members;
        int emptySteps;
    }

    private final Map<Cell, SequencedSet<SimulationMember>> cells = new HashMap<>();
    private final Map<Vector3dc, PhysxScene> byOrigin = new HashMap<>();
    private final Map<PhysxScene, Use> scenes = new LinkedHashMap<>();
    private final List<SimulationMember> doubtful = new ArrayList<>();
    private final Function<Vector3dc, PhysxScene> opening;
    private final Consumer<SimulationMember> leaving;
    private final Consumer<PhysxScene> closing;

    /** Takes what makes a scene, and what empties it of a member, and of all else at its end. */
    SceneMap(
            Function<Vector3dc, PhysxScene> opening,
            Consumer<SimulationMember> leaving,
            Consumer<PhysxScene> closing) {
        this.opening = opening;
        this.leaving = leaving;
        this.closing = closing;
    }

    Set<PhysxScene> scenes() {
        return scenes.keySet();
    }

    /** Follows a member that may have moved, and may go a distance in the next step. */
    void claim(SimulationMember member, double metres) {
        double margin = MARGIN_METRES + member.reachMetres + metres;
        int x0 = cellAt(member.min.x - margin);
        int y0 = cellAt(member.min.y - margin);
        int z0 = cellAt(member.min.z - margin);
        int x1 = cellAt(member.max.x + margin) + 1;
        int y1 = cellAt(member.max.y + margin) + 1;
        int z1 = cellAt(member.max.z + margin) + 1;
        Box was = member.claimed;
        if (was == null
                || was.minX() != x0
                || was.minY() != y0
                || was.minZ() != z0
                || was.maxX() != x1
                || was.maxY() != y1
                || was.maxZ() != z1) {
            move(member, new Box(x0, y0, z0, x1, y1, z1));
        }
    }

    /** Has a member's cluster looked at before the next step. */
    void doubt(SimulationMember member) {
        doubtful.add(member);
    }

    /** Puts each cluster that has changed into one scene, and closes scenes that are long empty. */
    void assign() {
        if (!doubtful.isEmpty()) {
            Set<SimulationMember> seen = new HashSet<>();
            for (SimulationMember member : doubtful) {
                if (member.claimed != null && seen.add(member)) {
                    List<SimulationMember> cluster = clusterOf(member, seen);
                    PhysxScene scene = sceneFor(cluster);
                    cluster.forEach(each -> join(each, scene));
                }
            }
            doubtful.clear();
        }
        for (var each = scenes.entrySet().iterator(); each.hasNext(); ) {
            Map.Entry<PhysxScene, Use> entry = each.next();
            Use use = entry.getValue();
            use.emptySteps = use.members == 0 ? use.emptySteps + 1 : 0;
            if (use.emptySteps > STEPS_KEPT_EMPTY) {
                close(entry.getKey());
                each.remove();
            }
        }
    }

    /** Forgets a member, and takes it out of its scene. */
    void remove(SimulationMember member) {
        leave(member);
        unclaim(member);
    }

    /** Closes every scene, once every member has been removed. */
    void close() {
        scenes.keySet().forEach(this::close);
        scenes.clear();
        doubtful.clear();
    }

    private void move(SimulationMember member, Box claimed) {
        unclaim(member);
        member.claimed = claimed;
        int doubts = doubtful.size();
        claimed.forEach(
                (x, y, z) -> {
                    SequencedSet<SimulationMember> others =
                            cells.computeIfAbsent(new Cell(x, y, z), _ -> new LinkedHashSet<>());
                    // Those in a cell agree on their scene, or one of them is in doubt already.
                    PhysxScene theirs = others.isEmpty() ? null : others.getFirst().scene;
                    if (theirs != null && member.scene == null && member.ties.isEmpty()) {
                        join(member, theirs);
                    } else if (theirs != null && !theirs.equals(member.scene)) {
                        doubt(member);
                    }
                    others.add(member);
                });
        if (doubts == doubtful.size()
                && (member.scene == null || !isNear(member.scene, member.pose.position))) {
            doubt(member);
        }
    }

    private void unclaim(SimulationMember member) {
        Box claimed = member.claimed;
        member.claimed = null;
        if (claimed != null) {
            claimed.forEach(
                    (x, y, z) ->
                            cells.computeIfPresent(
                                    new Cell(x, y, z),
                                    (_, all) -> all.remove(member) && all.isEmpty() ? null : all));
        }
    }

    private List<SimulationMember> clusterOf(SimulationMember first, Set<SimulationMember> seen) {
        List<SimulationMember> cluster = new ArrayList<>(List.of(first));
        Set<Cell> searched = new HashSet<>();
        Consumer<SimulationMember> take =
                other -> {
                    if (other.claimed != null && seen.add(other)) {
                        cluster.add(other);
                    }
                };
        for (int i = 0; i < cluster.size(); i++) {
            SimulationMember member = cluster.get(i);
            member.ties.forEach(tie -> take.accept(tie.other(member)));
            if (member.claimed != null) {
                member.claimed.forEach(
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
    private PhysxScene sceneFor(List<SimulationMember> cluster) {
        var min = new Vector3d(Double.POSITIVE_INFINITY);
        var max = new Vector3d(Double.NEGATIVE_INFINITY);
        Map<PhysxScene, Integer> counts = new LinkedHashMap<>();
        for (SimulationMember member : cluster) {
            min.min(member.pose.position);
            max.max(member.pose.position);
            if (member.scene != null) {
                counts.merge(member.scene, 1, Integer::sum);
            }
        }
        Vector3d middle = min.add(max).mul(0.5);
        return counts.entrySet().stream()
                .filter(entry -> isNear(entry.getKey(), middle))
                .max(Map.Entry.comparingByValue())
                .map(Map.Entry::getKey)
                .orElseGet(() -> sceneAt(middle));
    }

    private PhysxScene sceneAt(Vector3dc point) {
        Vector3d origin =
                point.div(SCENE_SPACING_METRES, new Vector3d()).round().mul(SCENE_SPACING_METRES);
        return byOrigin.computeIfAbsent(origin, opening);
    }

    private void join(SimulationMember member, PhysxScene scene) {
        if (!scene.equals(member.scene)) {
            leave(member);
            member.scene = scene;
            scenes.computeIfAbsent(scene, _ -> new Use()).members++;
        }
    }

    private void leave(SimulationMember member) {
        Use use = scenes.get(member.scene);
        if (use != null) {
            leaving.accept(member);
            use.members--;
            member.scene = null;
        }
    }

    private void close(PhysxScene scene) {
        closing.accept(scene);
        byOrigin.remove(scene.origin());
        scene.close();
    }

    private static boolean isNear(PhysxScene scene, Vector3dc point) {
        Vector3d offset = point.sub(scene.origin(), new Vector3d()).absolute();
        return offset.get(offset.maxComponent()) <= RANGE_METRES;
    }

    private static int cellAt(double metres) {
        return (int) Math.floor(metres / CELL_METRES);
    }
}
