package org.ragnavoxel.importer.internal.voxelise;

import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import org.joml.Vector3d;
import org.joml.Vector4d;
import org.ragnavoxel.core.internal.graph.DisjointSets;
import org.ragnavoxel.importer.internal.work.HeapBudget;
import org.ragnavoxel.importer.internal.work.KeyIndex;

/** Closes the parts of a skin where they were cut apart, with a fan over each loop of cut edges. */
final class SkinCaps {
    private SkinCaps() {}

    /** The owners are as {@link PlacedScene#owners} gives them, and the parts are by node. */
    static void add(Triangles all, int[] owners, Map<Integer, Triangles> parts, HeapBudget budget) {
        int[] corners = IntStream.range(0, 3 * all.count).filter(c -> owners[c / 3] < 0).toArray();
        long bytes = 2L * KeyIndex.BYTES_A_KEY * corners.length;
        budget.spend(bytes, "skins");
        int[] vertices = weld(all, corners);
        var edges = new KeyIndex();
        int[] edgeOwners = new int[corners.length];
        for (int corner : corners) {
            edgeOwners[edges.add(pair(vertices[corner], vertices[after(corner)]))] =
                    owners[corner / 3];
        }
        int[] cut =
                Arrays.stream(corners)
                        .filter(
                                corner -> {
                                    int back =
                                            edges.find(
                                                    pair(
                                                            vertices[after(corner)],
                                                            vertices[corner]));
                                    return back >= 0 && edgeOwners[back] != owners[corner / 3];
                                })
                        .toArray();
        var ends = new KeyIndex();
        var loops = new DisjointSets(2 * cut.length);
        int[] starts = new int[cut.length];
        for (int i = 0; i < cut.length; i++) {
            int node = ~owners[cut[i] / 3];
            starts[i] = ends.add(pair(node, vertices[cut[i]]));
            loops.join(starts[i], ends.add(pair(node, vertices[after(cut[i])])));
        }
        Map<Integer, Vector4d> sums = new HashMap<>();
        var at = new Vector3d();
        for (int i = 0; i < cut.length; i++) {
            all.position(cut[i], at);
            sums.computeIfAbsent(loops.find(starts[i]), _ -> new Vector4d(0))
                    .add(at.x, at.y, at.z, 1);
        }
        for (int i = 0; i < cut.length; i++) {
            Triangles part = Objects.requireNonNull(parts.get(~owners[cut[i] / 3]));
            Vector4d sum = Objects.requireNonNull(sums.get(loops.find(starts[i])));
            int first = part.add(all.shadings[cut[i] / 3]);
            part.copyCorner(all, after(cut[i]), first);
            part.copyCorner(all, cut[i], first + 1);
            part.copyCorner(all, cut[i], first + 2);
            part.setPosition(first + 2, at.set(sum.x, sum.y, sum.z).div(sum.w));
        }
        budget.refund(bytes);
    }

    /** Numbers corners by their places, since a seam of textures or normals doubles vertices. */
    private static int[] weld(Triangles all, int[] corners) {
        var places = new KeyIndex();
        int[] vertices = new int[corners.length == 0 ? 0 : 3 * all.count];
        for (int corner : corners) {
            long key = 0;
            for (int axis = 0; axis < 3; axis++) {
                key = (key << 21) | Math.max(Math.round(256 * all.positions[3 * corner + axis]), 0);
            }
            vertices[corner] = places.add(key);
        }
        return vertices;
    }

    private static int after(int corner) {
        return corner % 3 == 2 ? corner - 2 : corner + 1;
    }

    private static long pair(int high, int low) {
        return ((long) high << 32) | low;
    }
}
