package org.ragnavoxel.importer;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.Function;
import org.joml.Matrix4x3d;
import org.joml.Vector3d;
import org.ragnavoxel.animation.Rig;
import org.ragnavoxel.files.internal.AssetFiles;
import org.ragnavoxel.importer.internal.assimp.Readers;
import org.ragnavoxel.importer.internal.scene.MeshFormat;
import org.ragnavoxel.importer.internal.scene.MeshScene;
import org.ragnavoxel.importer.internal.scene.SourceFiles;
import org.ragnavoxel.importer.internal.voxelise.PlacedScene;
import org.ragnavoxel.importer.internal.voxelise.RestPose;
import org.ragnavoxel.importer.internal.voxelise.RigAssembler;
import org.ragnavoxel.importer.internal.voxelise.Voxeliser;
import org.ragnavoxel.importer.internal.work.HeapBudget;
import org.ragnavoxel.importer.internal.work.Progress;
import org.ragnavoxel.reload.AssetReloader;
import org.ragnavoxel.voxel.Units;
import org.ragnavoxel.voxel.assets.AssetException;
import org.ragnavoxel.voxel.models.Model;

/**
 * Voxelises glTF, GLB, OBJ, FBX, STL and PLY files. Immutable, and safe to use on any thread.
 *
 * <p>A file that is missing, damaged or past a limit gives an {@link AssetException} that names the
 * cause. Assimp reads it in a process of its own, so no file can crash the game.
 */
public final class MeshImporter {
    /** The most voxels along a side. */
    public static final int MAX_SIDE = 4096;

    /** The most materials that a palette is reduced to. */
    public static final int MAX_COLOURS = 4096;

    /** Which voxels a mesh gets. */
    public enum Fill {
        /** Those that its triangles touch. */
        SHELL,
        /** Also those inside it, wherever it is closed. */
        SOLID
    }

    /** The axis of the file that becomes the engine's Y. */
    public enum Up {
        /** Z for STL and for Blender's PLY, what the file states for FBX, and else Y. */
        BY_FORMAT,
        /** The file's Y. */
        Y,
        /** The file's Z. Its Y becomes -Z. */
        Z
    }

    private interface Size {
        double voxelsPerUnit(Vector3d lengths, double metresPerUnit);
    }

    private interface Maker<T> {
        T make(PlacedScene scene, Voxeliser voxeliser, Progress progress);
    }

    private record Product<T>(Function<MeshScene, RestPose> pose, Maker<T> maker) {}

    private static final Product<Model> MODEL =
            new Product<>(RestPose::asStated, (scene, by, progress) -> by.toModel(scene, progress));
    private static final Product<Rig> RIG =
            new Product<>(
                    RestPose::withHiddenShown,
                    (scene, by, progress) -> new RigAssembler(scene, by).assemble(progress));

    private Size size = longestSide(128);
    private Fill fill = Fill.SOLID;
    private Up up = Up.BY_FORMAT;
    private double yaw;
    private int colours = 255;
    private boolean missingAllowed;
    private long memoryBytes = HeapBudget.defaultBytes();

    private MeshImporter() {}

    /** Returns one that makes solid models of 128 voxels along the longest side, in 255 colours. */
    public static MeshImporter defaults() {
        return new MeshImporter();
    }

    /** Returns whether a file's name ends as that of a format that is read. */
    public static boolean reads(Path file) {
        return MeshFormat.ofName(file).isPresent();
    }

    /** Returns a copy that makes the longest side so many voxels long. */
    public MeshImporter withLongestSide(int voxels) {
        require(voxels >= 1 && voxels <= MAX_SIDE, "A side is 1 to 4,096 voxels", voxels);
        return with(copy -> copy.size = longestSide(voxels));
    }

    /** Returns a copy that makes a model so high, at 64 voxels a metre. */
    public MeshImporter withHeight(double metres) {
        require(metres > 0 && Double.isFinite(metres), "A height is finite and above 0", metres);
        return with(
                copy -> copy.size = (lengths, _) -> metres * Units.VOXELS_PER_METRE / lengths.y);
    }

    /**
     * Returns a copy that gives a model its real size times a factor. FBX states its unit, and that
     * of the other formats is taken as a metre, so an STL in millimetres needs 0.001.
     */
    public MeshImporter withScale(double factor) {
        require(factor > 0 && Double.isFinite(factor), "A scale is finite and above 0", factor);
        return with(copy -> copy.size = (_, unit) -> factor * unit * Units.VOXELS_PER_METRE);
    }

    /** Returns a copy that makes shells or solids. */
    public MeshImporter withFill(Fill value) {
        return with(copy -> copy.fill = Objects.requireNonNull(value, "fill"));
    }

    /** Returns a copy that takes another axis as up. */
    public MeshImporter withUp(Up value) {
        return with(copy -> copy.up = Objects.requireNonNull(value, "up"));
    }

    /**
     * Returns a copy that turns the upright model to the left. A glTF figure faces +Z and the
     * engine's face -Z, so it needs π.
     */
    public MeshImporter withYaw(double radians) {
        require(Double.isFinite(radians), "A yaw is finite", radians);
        return with(copy -> copy.yaw = radians);
    }

    /**
     * Returns a copy that reduces the colours to at most so many. A {@code .vox} file holds 255.
     */
    public MeshImporter withColours(int most) {
        require(most >= 1 && most <= MAX_COLOURS, "A palette has 1 to 4,096 colours", most);
        return with(copy -> copy.colours = most);
    }

    /**
     * Returns a copy that logs a texture or a material library that is missing or cannot be read,
     * and does without it.
     */
    public MeshImporter withMissingFilesAllowed() {
        return with(copy -> copy.missingAllowed = true);
    }

    /**
     * Returns a copy that may use so much of the heap for an import, together with those that run
     * beside it; by default half of it.
     */
    public MeshImporter withMemoryLimitBytes(long bytes) {
        require(bytes > 0, "A memory limit is above 0", bytes);
        return with(copy -> copy.memoryBytes = bytes);
    }

    /** Returns all of a file at rest as one part, with the file's origin to the nearest voxel. */
    public Model read(Path file) {
        return read(file, new ImportProgress());
    }

    /** Does what {@link #read(Path)} does, while another thread watches or cancels. */
    public Model read(Path file, ImportProgress progress) {
        return make(MODEL, file, progress, _ -> {});
    }

    /**
     * Returns a rig with a bone for each node and a clip for each animation. A skinned mesh is cut
     * into rigid parts, each triangle going with the joint that pulls it most.
     */
    public Rig readRig(Path file) {
        return readRig(file, new ImportProgress());
    }

    /** Does what {@link #readRig(Path)} does, while another thread watches or cancels. */
    public Rig readRig(Path file, ImportProgress progress) {
        return make(RIG, file, progress, _ -> {});
    }

    /** Returns a loader for {@link AssetReloader#modelFrom}, which watches the textures too. */
    public AssetReloader.CompositeLoader<Model> models() {
        return (file, uses) -> make(MODEL, file, new ImportProgress(), uses);
    }

    /** Returns a loader for {@link AssetReloader#rig}, which watches the textures too. */
    public AssetReloader.CompositeLoader<Rig> rigs() {
        return (file, uses) -> make(RIG, file, new ImportProgress(), uses);
    }

    private <T> T make(Product<T> product, Path file, ImportProgress watched, Consumer<Path> uses) {
        Progress progress = watched.begin();
        progress.check();
        try {
            return HeapBudget.run(
                    memoryBytes, progress, budget -> make(product, file, progress, uses, budget));
        } catch (IOException e) {
            progress.check();
            throw AssetFiles.refusal("mesh", file.toString(), e);
        } catch (UncheckedIOException e) {
            throw AssetFiles.refusal("mesh", file.toString(), Objects.requireNonNull(e.getCause()));
        }
    }

    private <T> T make(
            Product<T> product,
            Path file,
            Progress progress,
            Consumer<Path> uses,
            HeapBudget budget)
            throws IOException {
        var files = new SourceFiles(file, budget, missingAllowed, uses);
        MeshScene scene = Readers.read(files, budget, progress.part(0, 0.3));
        var upright = new Matrix4x3d().rotationY(yaw);
        if (up == Up.Z || (up == Up.BY_FORMAT && files.isZUp())) {
            upright.mul(new Matrix4x3d(1, 0, 0, 0, 0, -1, 0, 1, 0, 0, 0, 0));
        }
        var placed =
                new PlacedScene(
                        scene,
                        product.pose.apply(scene),
                        upright,
                        files,
                        budget,
                        progress.part(0.3, 0.4));
        double scale = size.voxelsPerUnit(placed.size(), scene.metresPerUnit());
        if (!(scale > 0 && Double.isFinite(scale))) {
            throw new IOException("it has no extent to bring to the size that was asked for");
        }
        var voxeliser = new Voxeliser(scale, fill == Fill.SOLID, colours, budget);
        T made = product.maker.make(placed, voxeliser, progress.part(0.4, 0.99));
        progress.reach(1);
        return made;
    }

    private static Size longestSide(int voxels) {
        return (lengths, _) -> voxels / lengths.get(lengths.maxComponent());
    }

    private MeshImporter with(Consumer<MeshImporter> change) {
        var copy = new MeshImporter();
        copy.size = size;
        copy.fill = fill;
        copy.up = up;
        copy.yaw = yaw;
        copy.colours = colours;
        copy.missingAllowed = missingAllowed;
        copy.memoryBytes = memoryBytes;
        change.accept(copy);
        return copy;
    }

    private static void require(boolean holds, String rule, Number value) {
        if (!holds) {
            throw new IllegalArgumentException(rule + ", not " + value);
        }
    }
}
