package org.ragnavoxel.destruction.internal.fracture;

import static org.ragnavoxel.voxel.internal.storage.Bricks.EDGE;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.joml.RoundingMode;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.joml.Vector3i;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.core.jobs.JobSystem;
import org.ragnavoxel.physics.internal.PhysicsMaterials;
import org.ragnavoxel.physics.internal.shape.VoxelShape;
import org.ragnavoxel.voxel.Palette;
import org.ragnavoxel.voxel.internal.storage.Block;
import org.ragnavoxel.voxel.internal.storage.Grid;

/**
 * The cracks of a loose piece. If they make many shards, the piece parts into sections first, and
 * each of those into its shards later. Any thread may read it.
 */
public final class PieceCracks {
    /** Up to this many shards are made at once. */
    private static final int MOST_AT_ONCE = 48;

    private static final int SHARDS_A_SECTION = 24;

    private record Place(int x, int y, int z) {}

    /** Where a shard lies, in bricks. */
    private static final class Centre {
        final int label;
        final Vector3d point = new Vector3d();
        int bricks;

        Centre(int label) {
            this.label = label;
        }
    }

    private final Map<Place, Cracks.CrackedBlock> blocks = new HashMap<>();
    private final Vector3dc start;
    private final int sections;
    private final Cracks first;

    /** Takes where they start, in metres of the piece's cells. */
    public PieceCracks(Cracks all, Vector3dc start, JobSystem jobs) {
        this.start = start;
        all.blocks()
                .forEach(block -> blocks.put(new Place(block.x(), block.y(), block.z()), block));
        List<Centre> shards = centresOf(all);
        sections =
                shards.size() <= MOST_AT_ONCE
                        ? 0
                        : Math.min(MOST_AT_ONCE, Math.ceilDiv(shards.size(), SHARDS_A_SECTION));
        if (sections == 0) {
            first = all;
            return;
        }
        int[] sectionOf = new int[shards.getLast().label + 1];
        group(shards, 1, sections, sectionOf);
        var outlines = new Cracks.CrackedBlock[all.blocks().size()];
        jobs.parallelFor(
                outlines.length, 8, i -> outlines[i] = relabel(all.blocks().get(i), sectionOf));
        first = new Cracks(List.of(outlines));
    }

    public Vector3dc start() {
        return start;
    }

    /** Returns about how many sections there are, or 0 if {@link #first} makes the shards. */
    public int sections() {
        return sections;
    }

    /** Returns the cracks that open first. */
    public Cracks first() {
        return first;
    }

    /**
     * Returns the cracks within a section, which are none if it is a single shard.
     *
     * @param origin where the zero of its cells was among the piece's, in metres
     */
    public Cracks within(VoxelShape section, Vector3dc origin) {
        Grid grid = section.cells().grid();
        double brickMetres = EDGE * section.cells().region().cellMetres();
        var offset = new Vector3i(origin.div(brickMetres, new Vector3d()), RoundingMode.HALF_UP);
        List<Cracks.CrackedBlock> found = new ArrayList<>();
        var labels = new BitSet();
        grid.bricks()
                .touched(3)
                .forEach(
                        (x, y, z) -> {
                            if (grid.block(x, y, z).uniformId() != Palette.AIR) {
                                var block = Cracks.CrackedBlock.empty(x, y, z);
                                fill(block, section, offset, labels);
                                found.add(block);
                            }
                        });
        return new Cracks(labels.cardinality() > 1 ? found : List.of());
    }

    /** Gives a block of a section its shards, and notes their labels. */
    private void fill(Cracks.CrackedBlock out, VoxelShape section, Vector3i offset, BitSet labels) {
        Grid grid = section.cells().grid();
        Block block = grid.block(out.x(), out.y(), out.z());
        long[] hard = new long[EDGE];
        grid.bricks()
                .inBlock(out.x(), out.y(), out.z())
                .forEach(
                        (x, y, z) -> {
                            int brick = Block.brickIndex(x, y, z);
                            if (!section.materials().has(block, brick, PhysicsMaterials.HARD)) {
                                return;
                            }
                            section.materials().select(block, brick, PhysicsMaterials.HARD, hard);
                            List<Cracks.Shard> own = new ArrayList<>(2);
                            for (Cracks.Shard shard :
                                    at(x + offset.x, y + offset.y, z + offset.z)) {
                                if (overlap(shard.mask(), hard)) {
                                    own.add(shard);
                                    labels.set(shard.label());
                                }
                            }
                            out.bricks()[brick] = own.isEmpty() ? null : own;
                        });
    }

    private List<Cracks.Shard> at(int x, int y, int z) {
        Cracks.CrackedBlock block = blocks.get(new Place(x >> 3, y >> 3, z >> 3));
        List<Cracks.Shard> shards =
                block == null ? null : block.bricks()[Block.brickIndex(x, y, z)];
        return shards == null ? List.of() : shards;
    }

    private static boolean overlap(long[] one, long[] other) {
        long both = 0;
        for (int layer = 0; layer < EDGE; layer++) {
            both |= one[layer] & other[layer];
        }
        return both != 0;
    }

    /** Lists the shards in the order of their labels. */
    private static List<Centre> centresOf(Cracks cracks) {
        List<@Nullable Centre> centres = new ArrayList<>();
        cracks.blocks().forEach(block -> measure(block, centres));
        List<Centre> all = new ArrayList<>(centres.stream().filter(Objects::nonNull).toList());
        all.forEach(centre -> centre.point.div(centre.bricks));

        return all;
    }

    /** Adds a block's bricks to the centres, which go by label. */
    private static void measure(Cracks.CrackedBlock block, List<@Nullable Centre> centres) {
        for (int brick = 0; brick < Block.BRICKS; brick++) {
            List<Cracks.Shard> shards = block.bricks()[brick];
            for (int i = 0; shards != null && i < shards.size(); i++) {
                Centre centre = centreOf(shards.get(i).label(), centres);
                centre.bricks++;
                centre.point.add(
                        (block.x() << 3) + (brick & 7),
                        (block.y() << 3) + (brick >> 6),
                        (block.z() << 3) + (brick >> 3 & 7));
            }
        }
    }

    private static Centre centreOf(int label, List<@Nullable Centre> centres) {
        while (centres.size() <= label) {
            centres.add(null);
        }
        Centre centre = centres.get(label);
        if (centre == null) {
            centre = new Centre(label);
            centres.set(label, centre);
        }
        return centre;
    }

    /** Shares shards out among some sections, by halving them along their longest side. */
    private static void group(List<Centre> shards, int firstSection, int count, int[] sectionOf) {
        if (count == 1) {
            // One shard that is most of a section would be left with its rough hulls.
            int all = shards.stream().mapToInt(shard -> shard.bricks).sum();
            boolean crumbles = shards.stream().allMatch(shard -> 2 * shard.bricks < all);
            shards.forEach(
                    shard ->
                            sectionOf[shard.label] =
                                    firstSection | (crumbles ? Cracks.SECTION : 0));
            return;
        }
        var min = new Vector3d(Double.POSITIVE_INFINITY);
        var max = new Vector3d(Double.NEGATIVE_INFINITY);
        for (Centre shard : shards) {
            min.min(shard.point);
            max.max(shard.point);
        }
        int axis = max.sub(min).maxComponent();
        shards.sort(Comparator.comparingDouble(shard -> shard.point.get(axis)));
        int half = count / 2;
        int middle = shards.size() * half / count;
        group(shards.subList(0, middle), firstSection, half, sectionOf);
        group(shards.subList(middle, shards.size()), firstSection + half, count - half, sectionOf);
    }

    private static Cracks.CrackedBlock relabel(Cracks.CrackedBlock block, int[] sectionOf) {
        var out = Cracks.CrackedBlock.empty(block.x(), block.y(), block.z());
        for (int brick = 0; brick < Block.BRICKS; brick++) {
            List<Cracks.Shard> shards = block.bricks()[brick];
            if (shards != null && shards.size() == 1) {
                Cracks.Shard only = shards.getFirst();
                out.bricks()[brick] =
                        List.of(new Cracks.Shard(sectionOf[only.label()], only.mask()));
            } else if (shards != null) {
                List<Cracks.Shard> joined = new ArrayList<>(1);
                for (Cracks.Shard shard : shards) {
                    Cracks.Shard.add(sectionOf[shard.label()], shard.mask().clone(), joined);
                }
                out.bricks()[brick] = joined;
            }
        }
        return out;
    }
}
