package org.ragnavoxel.destruction.internal.recipe;

import static org.ragnavoxel.voxel.internal.storage.Bricks.EDGE;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import org.joml.RoundingMode;
import org.joml.Vector3d;
import org.joml.Vector3i;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.core.jobs.JobSystem;
import org.ragnavoxel.destruction.internal.fracture.Fragment;
import org.ragnavoxel.physics.internal.BlockSource;
import org.ragnavoxel.physics.internal.CellMasks;
import org.ragnavoxel.physics.internal.PhysicsMaterials;
import org.ragnavoxel.physics.internal.shape.VoxelShape;
import org.ragnavoxel.voxel.Palette;
import org.ragnavoxel.voxel.Region;
import org.ragnavoxel.voxel.VolumeBuilder;
import org.ragnavoxel.voxel.VoxelVolume;
import org.ragnavoxel.voxel.internal.bytes.ByteReader;
import org.ragnavoxel.voxel.internal.bytes.ByteWriter;
import org.ragnavoxel.voxel.internal.bytes.Envelope;
import org.ragnavoxel.voxel.internal.storage.Block;
import org.ragnavoxel.voxel.internal.storage.Box;
import org.ragnavoxel.voxel.internal.storage.Grid;
import org.ragnavoxel.voxel.internal.storage.GridBuilder;

/**
 * Says in few bytes how voxels were broken, to someone who has them as they were. Each solid cell
 * stays, vanishes or goes to a fragment, and only the surfaces between those take room. It says
 * nothing of why, so it serves every kind of fracture and needs no state but the voxels.
 *
 * <p>Both directions are for workers. Reading throws {@link IllegalArgumentException} if the bytes
 * are damaged or the voxels differ from the writer's.
 */
public final class CutRecipe {
    private static final int STAYS = 0;
    private static final int VANISHES = 1;
    private static final int FIRST_FRAGMENT = 2;
    private static final int MOST_BRICKS_FROM_ZERO = Integer.MAX_VALUE / EDGE;

    private static final Comparator<Vector3i> BLOCK_ORDER =
            Comparator.comparingInt(Vector3i::y)
                    .thenComparingInt(Vector3i::z)
                    .thenComparingInt(Vector3i::x);

    /** About what a fragment's block takes while it is painted. */
    private static final long BYTES_AN_OPEN_BLOCK = 8192;

    /** The cells of a fragment, whose zero is at a brick of the source. */
    private record Placed(int label, Grid cells, Vector3i zero) {}

    private final BlockSource source;
    private final PhysicsMaterials materials;

    /** Null for a terrain. */
    private final @Nullable Region region;

    private final BlockLabels labels = new BlockLabels();
    private final long[] scratch = new long[EDGE];

    private CutRecipe(VoxelShape piece) {
        this(BlockSource.of(piece.cells()), piece.materials(), piece.cells().region());
    }

    private CutRecipe(BlockSource source, PhysicsMaterials materials, @Nullable Region region) {
        this.region = region;
        this.source = source;
        this.materials = materials;
    }

    /** Describes how some blocks of a terrain came to be as they are now. */
    public static byte[] ofTerrain(
            BlockSource before,
            PhysicsMaterials materials,
            List<VoxelVolume> blocks,
            List<Fragment> fragments) {
        Map<Vector3i, VoxelVolume> after = new HashMap<>();
        for (VoxelVolume block : blocks) {
            Region at = block.region();
            var place = new Vector3i(at.minX() >> 6, at.minY() >> 6, at.minZ() >> 6);
            // The reader may have only the chunks that change.
            if (!Objects.requireNonNull(before.around(place.x, place.y, place.z))
                    .slice(at)
                    .equals(block)) {
                after.put(place, block);
            }
        }
        var out = new ByteWriter().real(materials.foliageDensity()).unsigned(after.size());
        List<Vector3i> places = new ArrayList<>(after.keySet());
        places.sort(BLOCK_ORDER);
        var last = new Vector3i();
        for (Vector3i place : places) {
            step(last, place, out);
        }
        new CutRecipe(before, materials, null).write(places, after, fragments, out);
        return out.word(checksum(List.copyOf(after.values()), fragments, null)).toArray();
    }

    /** Describes how a piece or an object was split. */
    public static byte[] ofPiece(
            VoxelShape parent, List<Fragment> fragments, @Nullable VoxelShape kept) {
        var out = new ByteWriter().unsigned(kept == null ? 0 : 1);
        List<Vector3i> places = placesOf(parent.cells());
        Map<Vector3i, VoxelVolume> after = new HashMap<>();
        if (kept != null) {
            places.forEach(place -> after.put(place, kept.cells()));
        }
        new CutRecipe(parent).write(places, after, fragments, out);
        return out.word(checksum(List.of(), fragments, kept)).toArray();
    }

    /**
     * Cuts a terrain as {@link #ofTerrain} has described.
     *
     * @param onCells gets the cells of each fragment before they are measured, on any worker
     */
    public static Cut cutTerrain(
            byte[] recipe, TerrainChunks before, JobSystem jobs, Consumer<VoxelVolume> onCells) {
        var in = new ByteReader(recipe);
        var cut = new CutRecipe(before, new PhysicsMaterials(before.palette, in.real()), null);
        int count = in.count();
        if (count > Regions.MOST_BLOCKS) {
            throw ByteReader.damaged("they change " + count + " blocks");
        }
        List<Vector3i> places = new ArrayList<>();
        var last = new Vector3i();
        for (int i = 0; i < count; i++) {
            places.add(step(last, in, (Integer.MAX_VALUE >> (6 + before.level())) - 1));
            if (i > 0 && BLOCK_ORDER.compare(places.get(i - 1), places.get(i)) >= 0) {
                throw ByteReader.damaged("their blocks are out of order");
            }
        }
        List<VoxelVolume> blocks = new ArrayList<>();
        List<Fragment> fragments = cut.read(places, in, blocks::add, jobs, onCells);
        Checksum.require(checksum(blocks, fragments, null), in.word());
        in.requireEnd();
        return new Cut(blocks, fragments, null, 0);
    }

    /** Splits a piece or an object as {@link #ofPiece} has described. */
    public static Cut cutPiece(
            byte[] recipe, PieceShape piece, JobSystem jobs, Consumer<VoxelVolume> onCells) {
        VoxelShape parent = piece.solid();
        var in = new ByteReader(recipe);
        VoxelVolume cells = parent.cells();
        VolumeBuilder rest = in.upTo(1) == 1 ? cells.toBuilder() : null;
        List<Fragment> fragments =
                new CutRecipe(parent)
                        .read(
                                placesOf(cells),
                                in,
                                rest == null ? null : rest::paste,
                                jobs,
                                onCells);
        VoxelShape kept = null;
        if (rest != null) {
            VoxelVolume left = rest.build();
            onCells.accept(left);
            kept = VoxelShape.of(left, parent.materials(), parent.pivot());
        }
        Checksum.require(checksum(List.of(), fragments, kept), in.word());
        in.requireEnd();
        double share = kept == null ? 0 : kept.mass() / parent.measured().mass();
        return new Cut(List.of(), fragments, kept, share);
    }

    private void write(
            List<Vector3i> places,
            Map<Vector3i, VoxelVolume> after,
            List<Fragment> fragments,
            ByteWriter out) {
        out.unsigned(fragments.size());
        Map<Vector3i, List<Placed>> byBlock = new HashMap<>();
        var last = new Vector3i();
        for (int i = 0; i < fragments.size(); i++) {
            VoxelVolume cells = fragments.get(i).solid().cells();
            Vector3d bricks = fragments.get(i).origin().div(EDGE * cells.region().cellMetres());
            var zero = new Vector3i(bricks, RoundingMode.HALF_EVEN);
            step(last, zero, out);
            Regions.write(cells.region(), out);
            var placed = new Placed(FIRST_FRAGMENT + i, cells.grid(), zero);
            bricksOf(placed)
                    .touched(3)
                    .forEach(
                            (x, y, z) ->
                                    byBlock.computeIfAbsent(
                                                    new Vector3i(x, y, z), _ -> new ArrayList<>())
                                            .add(placed));
        }
        LabelCoder coder = LabelCoder.writer(FIRST_FRAGMENT + fragments.size(), region);
        long[] left = new long[labels.labelled.length];
        for (Vector3i place : places) {
            Box bricks = select(place);
            System.arraycopy(labels.labelled, 0, left, 0, left.length);
            VoxelVolume stays = after.get(place);
            if (stays != null) {
                label(new Placed(STAYS, stays.grid(), new Vector3i()), bricks, left);
            }
            for (Placed placed : byBlock.getOrDefault(place, List.of())) {
                label(placed, bricks, left);
            }
            for (int brick = 0; brick < Block.BRICKS; brick++) {
                Arrays.fill(scratch, -1);
                take(VANISHES, brick, left);
            }
            coder.code(labels);
        }
        out.bytes(coder.toArray());
    }

    private void label(Placed placed, Box bricks, long[] left) {
        if (!bricks.overlaps(bricksOf(placed))) {
            return;
        }
        bricks.intersect(bricksOf(placed))
                .forEach(
                        (x, y, z) -> {
                            int i = x - placed.zero.x;
                            int j = y - placed.zero.y;
                            int k = z - placed.zero.z;
                            materials.select(
                                    placed.cells.block(i >> 3, j >> 3, k >> 3),
                                    Block.brickIndex(i, j, k),
                                    PhysicsMaterials.SOLID,
                                    scratch);
                            take(placed.label, Block.brickIndex(x, y, z), left);
                        });
    }

    /** Gives a label to those of the cells in the scratch mask that have none yet. */
    private void take(int label, int brick, long[] left) {
        for (int layer = 0; layer < EDGE; layer++) {
            scratch[layer] &= left[EDGE * brick + layer];
            left[EDGE * brick + layer] &= ~scratch[layer];
        }
        if (!CellMasks.isEmpty(scratch)) {
            labels.partsOf(brick).add(new BlockLabels.Part(label, scratch.clone()));
        }
    }

    /** Takes what gets each block without the cells that leave it, unless nothing stays. */
    private List<Fragment> read(
            List<Vector3i> places,
            ByteReader in,
            @Nullable Consumer<VoxelVolume> remains,
            JobSystem jobs,
            Consumer<VoxelVolume> onCells) {
        List<Vector3i> zeros = new ArrayList<>();
        List<VolumeBuilder> builders = new ArrayList<>();
        var last = new Vector3i();
        int blocks = 0;
        for (int count = in.count(); count > 0; count--) {
            zeros.add(step(last, in, MOST_BRICKS_FROM_ZERO));
            Region own = Regions.read(source.level(), in);
            blocks = Regions.count(blocks, own);
            Envelope.requireRoom(BYTES_AN_OPEN_BLOCK * blocks);
            builders.add(new VolumeBuilder(materials.palette(), own));
        }
        LabelCoder coder = LabelCoder.reader(FIRST_FRAGMENT + builders.size(), region, in.bytes());
        for (Vector3i place : places) {
            Box bricks = select(place);
            coder.code(labels);
            VoxelVolume cells = Objects.requireNonNull(source.around(place.x, place.y, place.z));
            Block block = cells.grid().block(place.x, place.y, place.z);
            VolumeBuilder rest = remains == null ? null : blockOf(cells, bricks);
            bricks.forEach(
                    (x, y, z) -> {
                        for (BlockLabels.Part part : labels.partsOf(Block.brickIndex(x, y, z))) {
                            if (rest != null && part.label() != STAYS) {
                                rest.grid().paintBrick(x, y, z, part.mask(), Palette.AIR);
                            }
                            int index = part.label() - FIRST_FRAGMENT;
                            if (index >= 0) {
                                Vector3i to = new Vector3i(x, y, z).sub(zeros.get(index));
                                int brick = Block.brickIndex(x, y, z);
                                copy(block, brick, part.mask(), builders.get(index).grid(), to);
                            }
                        }
                    });
            if (remains != null && rest != null) {
                remains.accept(rest.build());
            }
        }
        @Nullable Fragment[] fragments = new Fragment[builders.size()];
        jobs.parallelFor(
                fragments.length,
                1,
                i -> fragments[i] = measure(builders.get(i).build(), zeros.get(i), onCells));
        List<Fragment> found = Arrays.stream(fragments).filter(Objects::nonNull).toList();
        Checksum.require(found.size(), fragments.length);
        return found;
    }

    private @Nullable Fragment measure(
            VoxelVolume cells, Vector3i zero, Consumer<VoxelVolume> onCells) {
        onCells.accept(cells);
        VoxelShape solid = VoxelShape.of(cells, materials, null);
        double brickMetres = EDGE * cells.region().cellMetres();
        return solid == null
                ? null
                : new Fragment(solid, new Vector3d(zero).mul(brickMetres).add(solid.pivot()));
    }

    private VolumeBuilder blockOf(VoxelVolume cells, Box bricks) {
        Box box = bricks.scaled(EDGE);
        var part =
                new Region(
                        source.level(),
                        box.minX(),
                        box.minY(),
                        box.minZ(),
                        box.maxX(),
                        box.maxY(),
                        box.maxZ());
        return new VolumeBuilder(materials.palette(), part).paste(cells);
    }

    private void copy(Block block, int brick, long[] mask, GridBuilder to, Vector3i at) {
        if (!to.bricks().contains(at.x, at.y, at.z)) {
            throw ByteReader.damaged("a fragment reaches past its region");
        }
        materials.copy(block, brick, mask, to, at, scratch);
    }

    /** Starts on a block's solid cells, and returns those of its bricks that the source has. */
    private Box select(Vector3i place) {
        labels.clear();
        VoxelVolume cells = source.around(place.x, place.y, place.z);
        if (cells == null) {
            throw new IllegalArgumentException("The recipe needs voxels that are not here");
        }
        Block block = cells.grid().block(place.x, place.y, place.z);
        Box bricks = cells.grid().bricks().inBlock(place.x, place.y, place.z);
        if (block.uniformId() != Palette.AIR) {
            bricks.forEach(
                    (x, y, z) -> {
                        int brick = Block.brickIndex(x, y, z);
                        materials.select(block, brick, PhysicsMaterials.SOLID, scratch);
                        System.arraycopy(scratch, 0, labels.labelled, EDGE * brick, EDGE);
                    });
        }
        return bricks;
    }

    private static Box bricksOf(Placed placed) {
        return placed.cells.bricks().moved(placed.zero.x, placed.zero.y, placed.zero.z);
    }

    private static List<Vector3i> placesOf(VoxelVolume cells) {
        List<Vector3i> places = new ArrayList<>();
        cells.grid()
                .bricks()
                .touched(3)
                .forEach(
                        (x, y, z) -> {
                            if (cells.grid().block(x, y, z).uniformId() != Palette.AIR) {
                                places.add(new Vector3i(x, y, z));
                            }
                        });
        return places;
    }

    private static long checksum(
            List<VoxelVolume> blocks, List<Fragment> fragments, @Nullable VoxelShape kept) {
        return Checksum.of(blocks)
                + fragments.stream().mapToLong(fragment -> Checksum.of(fragment.solid())).sum()
                + (kept == null ? 0 : Checksum.of(kept));
    }

    private static void step(Vector3i last, Vector3i next, ByteWriter out) {
        out.signed(next.x - last.x).signed(next.y - last.y).signed(next.z - last.z);
        last.set(next);
    }

    private static Vector3i step(Vector3i last, ByteReader in, int most) {
        for (int axis = 0; axis < 3; axis++) {
            int value = last.get(axis) + Regions.coordinate(in, 2 * most);
            if (Math.abs(value) > most) {
                throw ByteReader.damaged(value + " is too large a coordinate");
            }
            last.setComponent(axis, value);
        }
        return new Vector3i(last);
    }
}
