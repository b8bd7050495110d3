package org.ragnavoxel.destruction.internal.recipe;

import static org.ragnavoxel.voxel.internal.storage.Bricks.EDGE;

import java.util.Arrays;
import org.joml.Vector3d;
import org.ragnavoxel.cells.internal.PaletteBytes;
import org.ragnavoxel.core.random.Hash;
import org.ragnavoxel.physics.internal.PhysicsMaterials;
import org.ragnavoxel.physics.internal.shape.VoxelShape;
import org.ragnavoxel.voxel.Palette;
import org.ragnavoxel.voxel.Region;
import org.ragnavoxel.voxel.Units;
import org.ragnavoxel.voxel.VolumeBuilder;
import org.ragnavoxel.voxel.VoxelVolume;
import org.ragnavoxel.voxel.internal.bytes.ByteReader;
import org.ragnavoxel.voxel.internal.bytes.ByteWriter;
import org.ragnavoxel.voxel.internal.bytes.Envelope;
import org.ragnavoxel.voxel.internal.checks.Checks;
import org.ragnavoxel.voxel.internal.storage.Block;
import org.ragnavoxel.voxel.internal.storage.Box;
import org.ragnavoxel.voxel.internal.storage.BrickMasks;
import org.ragnavoxel.voxel.internal.storage.Grid;
import org.ragnavoxel.voxel.internal.storage.GridBuilder;

/** The voxels and hulls of a piece, with a byte form for someone who has only their palette. */
public final class PieceShape {
    private final VoxelShape solid;

    public PieceShape(VoxelShape solid) {
        this.solid = solid;
    }

    /**
     * Reads one and fits its hulls, on a worker.
     *
     * @throws IllegalArgumentException if the bytes are damaged
     */
    public static PieceShape fromBytes(byte[] bytes, Palette palette) {
        var in = new ByteReader(bytes);
        var materials = new PhysicsMaterials(palette, in.real());
        var pivot = Checks.inWorld("A pivot", new Vector3d(in.real(), in.real(), in.real()));
        Region region = Regions.read(in.upTo(Units.BLOCK_LEVEL), in);
        var _ = Regions.count(0, region);
        var out = new VolumeBuilder(palette, region);
        GridBuilder grid = out.grid();
        LabelCoder coder = LabelCoder.reader(palette.size(), region, in.bytes());
        var labels = new BlockLabels();
        long[] heap = {0};
        grid.bricks()
                .touched(3)
                .forEach(
                        (x, y, z) -> {
                            Box bricks = select(grid.bricks().inBlock(x, y, z), labels);
                            coder.code(labels);
                            bricks.forEach((i, j, k) -> paint(labels, grid, i, j, k));
                            heap[0] += grid.pack(x, y, z).bytes();
                            Envelope.requireRoom(heap[0]);
                        });
        VoxelShape solid = VoxelShape.of(out.build(), materials, pivot);
        if (solid == null) {
            throw ByteReader.damaged("a piece has no solid voxel");
        }
        Checksum.require(Checksum.of(solid), in.word());
        in.requireEnd();
        return new PieceShape(solid);
    }

    /** Returns the bytes of a palette. */
    public static byte[] bytesOf(Palette palette) {
        return PaletteBytes.of(palette);
    }

    /** Reads those, and throws {@link IllegalArgumentException} if they are damaged. */
    public static Palette toPalette(byte[] bytes) {
        return PaletteBytes.toPalette(bytes);
    }

    public VoxelShape solid() {
        return solid;
    }

    public VoxelVolume cells() {
        return solid.cells();
    }

    /** Returns about how much heap it keeps alive. */
    public long bytes() {
        return solid.bytes();
    }

    /** Returns a number that tells it from other shapes in this process. */
    public long key() {
        long hash = Hash.mix(Checksum.of(solid) + solid.cells().palette().hashCode());
        return Checksum.with(hash + solid.count(), solid.centreOfMass());
    }

    /** Returns its bytes without the palette. It is for a worker. */
    public byte[] toBytes() {
        VoxelVolume cells = solid.cells();
        var out = new ByteWriter().real(solid.materials().foliageDensity());
        out.real(solid.pivot().x()).real(solid.pivot().y()).real(solid.pivot().z());
        Regions.write(cells.region(), out.unsigned(cells.region().level()));
        LabelCoder coder = LabelCoder.writer(cells.palette().size(), cells.region());
        var labels = new BlockLabels();
        Grid grid = cells.grid();
        grid.bricks()
                .touched(3)
                .forEach(
                        (x, y, z) -> {
                            Block block = grid.block(x, y, z);
                            select(grid.bricks().inBlock(x, y, z), labels)
                                    .forEach(
                                            (i, j, k) ->
                                                    label(
                                                            block,
                                                            Block.brickIndex(i, j, k),
                                                            labels));
                            coder.code(labels);
                        });
        return out.bytes(coder.toArray()).word(Checksum.of(solid)).toArray();
    }

    private static Box select(Box bricks, BlockLabels labels) {
        labels.clear();
        bricks.forEach(
                (x, y, z) -> {
                    int first = EDGE * Block.brickIndex(x, y, z);
                    Arrays.fill(labels.labelled, first, first + EDGE, -1);
                });
        return bricks;
    }

    private static void label(Block block, int brick, BlockLabels labels) {
        BrickMasks cells = new BrickMasks().at(block, brick);
        for (int index = 0; index < cells.idCount(); index++) {
            long[] mask = new long[EDGE];
            cells.select(index, mask);
            labels.partsOf(brick).add(new BlockLabels.Part(cells.id(index), mask));
        }
    }

    private static void paint(BlockLabels labels, GridBuilder grid, int x, int y, int z) {
        for (BlockLabels.Part part : labels.partsOf(Block.brickIndex(x, y, z))) {
            if (part.label() != Palette.AIR) {
                grid.paintBrick(x, y, z, part.mask(), part.label());
            }
        }
    }
}
