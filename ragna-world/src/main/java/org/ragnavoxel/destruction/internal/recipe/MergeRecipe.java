package org.ragnavoxel.destruction.internal.recipe;

import java.util.ArrayList;
import java.util.List;
import org.joml.Vector3dc;
import org.ragnavoxel.cells.internal.VoxelBoxes;
import org.ragnavoxel.destruction.internal.merge.PieceRasteriser;
import org.ragnavoxel.physics.internal.BodyPose;
import org.ragnavoxel.physics.internal.PhysicsMaterials;
import org.ragnavoxel.voxel.ChunkCoord;
import org.ragnavoxel.voxel.Units;
import org.ragnavoxel.voxel.VoxelVolume;
import org.ragnavoxel.voxel.internal.bytes.ByteReader;
import org.ragnavoxel.voxel.internal.bytes.ByteWriter;
import org.ragnavoxel.voxel.internal.bytes.Envelope;
import org.ragnavoxel.voxel.internal.checks.Checks;

/** Says where pieces were merged, to someone who has them and the terrain as it was. */
public final class MergeRecipe {
    /** A merge unpacks the bricks that it writes, and fills about half of each. */
    private static final long BYTES_A_CELL = 4;

    private MergeRecipe() {}

    /** Takes the poses at which the pieces went in, in their order, and the blocks that made. */
    public static byte[] of(
            PhysicsMaterials materials, List<BodyPose> poses, List<VoxelVolume> blocks) {
        var out = new ByteWriter().real(materials.foliageDensity());
        for (BodyPose pose : poses) {
            out.real(pose.position.x).real(pose.position.y).real(pose.position.z);
            out.real(pose.rotation.x).real(pose.rotation.y).real(pose.rotation.z);
            out.real(pose.rotation.w);
        }
        return out.word(Checksum.of(blocks)).toArray();
    }

    /** Lists the chunks that merging a piece at a place reads, unless it is deep in rock. */
    public static List<ChunkCoord> chunksAround(PieceShape piece, Vector3dc place) {
        double metres = piece.solid().middle().length() + piece.solid().half().length();
        List<ChunkCoord> chunks = new ArrayList<>();
        VoxelBoxes.around(place, metres + 8 * piece.cells().region().cellMetres())
                .touched(Units.CHUNK_LEVEL)
                .forEach((x, y, z) -> chunks.add(new ChunkCoord(x, y, z)));
        return chunks;
    }

    /**
     * Merges the pieces, on a worker, and returns the new cells of each block that changes.
     *
     * @throws IllegalArgumentException if the bytes are damaged, or made for other voxels
     */
    public static List<VoxelVolume> merge(
            byte[] recipe, List<PieceShape> pieces, TerrainChunks before) {
        Envelope.requireRoom(
                BYTES_A_CELL * pieces.stream().mapToLong(piece -> piece.solid().count()).sum());
        var in = new ByteReader(recipe);
        var rasteriser =
                new PieceRasteriser(before, new PhysicsMaterials(before.palette, in.real()));
        for (PieceShape piece : pieces) {
            var pose = new BodyPose();
            Checks.inWorld("A piece", pose.position.set(in.real(), in.real(), in.real()));
            pose.rotation.set(in.real(), in.real(), in.real(), in.real());
            Checks.within("The square of a rotation", pose.rotation.lengthSquared(), 0.99, 1.01);
            rasteriser.add(piece.solid(), pose, 0);
        }
        List<VoxelVolume> blocks = rasteriser.blocks();
        Checksum.require(Checksum.of(blocks), in.word());
        in.requireEnd();
        return blocks;
    }
}
