package org.ragnavoxel.importer.internal.voxelise;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.ragnavoxel.importer.internal.work.HeapBudget;
import org.ragnavoxel.importer.internal.work.Progress;
import org.ragnavoxel.importer.internal.work.Refusal;
import org.ragnavoxel.voxel.Palette;
import org.ragnavoxel.voxel.VoxelVolume;
import org.ragnavoxel.voxel.models.Model;
import org.ragnavoxel.voxel.models.Part;
import org.ragnavoxel.voxel.models.Placement;

/** Takes triangles through all the steps to voxels. */
public record Voxeliser(double voxelsPerUnit, boolean solid, int colours, HeapBudget budget) {
    /** A volume, and where its zero lies among the triangles that it was made of. */
    record Piece(VoxelVolume cells, Vector3dc corner) {}

    /** Returns a whole scene as one part. */
    public Model toModel(PlacedScene scene, Progress progress) {
        Piece piece = voxelise(List.of(triangles(scene, progress)), progress).getFirst();
        Vector3d at = new Vector3d(scene.min).mul(voxelsPerUnit).add(piece.corner).round();
        boolean near = Math.abs(at.get(at.maxComponent())) < Model.REACH - 2 * Shell.MAX_SIDE;
        Placement place =
                near ? Placement.at((int) at.x, (int) at.y, (int) at.z) : Placement.IDENTITY;
        Model model = Model.of(piece.cells.palette(), List.of(Part.of(piece.cells, place)));
        return near ? model : model.standing();
    }

    Triangles triangles(PlacedScene scene, Progress progress) {
        Vector3d size = scene.size();
        var _ = Shell.sideOf(size.get(size.maxComponent()) * voxelsPerUnit);
        return scene.toTriangles(voxelsPerUnit, progress);
    }

    /** Returns a piece for each set of triangles, all with one palette. */
    List<Piece> voxelise(List<Triangles> sets, Progress progress) {
        List<Shell> shells = new ArrayList<>();
        for (Triangles set : sets) {
            shells.add(Shell.of(set, budget, share(progress.part(0, 0.65), shells, sets)));
        }
        List<int[]> looks =
                shells.stream()
                        .flatMap(shell -> Arrays.stream(shell.layers()))
                        .map(Layer::looks)
                        .toList();
        if (looks.stream().allMatch(each -> each.length == 0)) {
            throw new Refusal("its textures make all of it transparent");
        }
        Palette palette = Quantiser.reduce(looks, colours);
        List<Piece> pieces = new ArrayList<>();
        for (Shell shell : shells) {
            Progress own = share(progress.part(0.75, 1), pieces, sets);
            char[][] interior = solid ? Interior.of(shell, budget, own.part(0, 0.5)) : null;
            pieces.add(
                    new Piece(
                            BrickPainter.paint(shell, interior, palette, budget, own.part(0.5, 1)),
                            shell.corner()));
        }
        return pieces;
    }

    private static Progress share(Progress progress, List<?> done, List<?> all) {
        return progress.part((double) done.size() / all.size(), (done.size() + 1.0) / all.size());
    }
}
