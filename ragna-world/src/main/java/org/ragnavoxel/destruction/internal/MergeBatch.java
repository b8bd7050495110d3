package org.ragnavoxel.destruction.internal;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.cells.internal.VoxelBoxes;
import org.ragnavoxel.destruction.DestructionCauses;
import org.ragnavoxel.destruction.internal.merge.PieceRasteriser;
import org.ragnavoxel.destruction.internal.recipe.MergeRecipe;
import org.ragnavoxel.physics.internal.BodyPose;
import org.ragnavoxel.physics.internal.TerrainSnapshot;
import org.ragnavoxel.physics.internal.body.Body;
import org.ragnavoxel.physics.internal.ground.AttachedTerrain;
import org.ragnavoxel.voxel.Region;
import org.ragnavoxel.voxel.VoxelVolume;

/** Some pieces of one author on their way back into the terrain. */
final class MergeBatch {
    /** A resting piece is let down by at most the colliders' error, and a flying one this far. */
    static final double RESTING_DROP_METRES = 0.1;

    private static final double FLYING_DROP_METRES = 100;

    private record Load(Piece piece, BodyPose pose, double drop) {}

    @SuppressWarnings("ArrayRecordComponent") // Never compared or hashed.
    record Result(
            List<VoxelVolume> blocks,
            List<Region> read,
            long lostCells,
            byte @Nullable [] recipe) {}

    final List<Piece> members;
    final List<Body> pinned = new ArrayList<>();

    final TerrainPatch patch;
    @Nullable Result result;

    private final AttachedTerrain terrain;
    private final LoosePieces pieces;
    private final TerrainSnapshot snapshot;
    private final List<Load> loads = new ArrayList<>();

    MergeBatch(AttachedTerrain terrain, LoosePieces pieces, List<Piece> members) {
        this.terrain = terrain;
        this.pieces = pieces;
        snapshot = new TerrainSnapshot(terrain.voxels);
        patch = new TerrainPatch(terrain.voxels);
        this.members = members;
        for (Piece piece : members) {
            piece.busy = true;
            boolean rests = piece.body != null && piece.body.asleep && !piece.body.jointed;
            double drop = rests ? RESTING_DROP_METRES : FLYING_DROP_METRES;
            loads.add(new Load(piece, new BodyPose().set(piece.pose), drop));
            double reach = 2 * piece.shape.half().length() + 8;
            snapshot.including(terrain.voxels, VoxelBoxes.around(piece.pose.position, reach));
        }
        loads.sort(Comparator.comparingDouble(load -> load.pose.position.y));
    }

    Result rasterise() {
        var rasteriser = new PieceRasteriser(snapshot, terrain.materials);
        loads.forEach(
                load ->
                        load.pose.position.y -=
                                rasteriser.add(load.piece.shape, load.pose, load.drop));
        List<VoxelVolume> blocks = rasteriser.blocks();
        List<BodyPose> poses = loads.stream().map(Load::pose).toList();
        return new Result(
                blocks,
                rasteriser.readBlocks(),
                rasteriser.lostCells(),
                pieces.describe(() -> MergeRecipe.of(terrain.materials, poses, blocks)));
    }

    void take(Result done) {
        result = done;
        patch.setBlocks(done.blocks);
    }

    /** Returns whether a piece has been hit, taken or undone since it was chosen. */
    boolean isDisturbed() {
        return pinned.stream().anyMatch(body -> body.closed)
                || members.stream()
                        .anyMatch(piece -> !pieces.refresh(piece) || !piece.hits.isEmpty());
    }

    /** Puts its voxels into the terrain, and takes its pieces away with that. */
    void submit(Result done) {
        List<Piece> inOrder = loads.stream().map(Load::piece).toList();
        // Clients would repeat the merge in other ground than it has met.
        byte[] recipe = done.read.stream().anyMatch(patch::hasChanged) ? null : done.recipe;
        var transfer =
                new Transfer(pieces, terrain.voxels, inOrder, List.of(), done.lostCells, 0)
                        .describedBy(recipe);
        loads.forEach(load -> transfer.placed(load.piece, load.pose));
        patch.submit(
                DestructionCauses.MERGE,
                members.getFirst().author,
                transfer.preparedBy(
                        () -> {
                            for (Body body : pinned) {
                                body.lingers = true;
                                body.needGround(terrain.voxels.version());
                            }
                            pieces.merged += members.size();
                        }));
    }
}
