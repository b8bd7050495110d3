package org.ragnavoxel.net.internal.terrain;

import java.util.List;
import java.util.stream.IntStream;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.joml.Vector3i;
import org.joml.Vector3ic;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.voxel.Palette;
import org.ragnavoxel.voxel.Units;
import org.ragnavoxel.voxel.VoxelPatch;
import org.ragnavoxel.voxel.internal.bytes.ByteReader;
import org.ragnavoxel.voxel.internal.bytes.ByteWriter;
import org.ragnavoxel.voxel.internal.storage.Box;
import org.ragnavoxel.voxel.primitives.PrimitiveSet;
import org.ragnavoxel.world.Edit;

/** The operations that cross the network as they are: their bytes, their place and their size. */
final class Operations {
    /** The most that a client's patch unpacks to. */
    static final int MAX_PATCH_BYTES = 900 << 10;

    /**
     * A larger operation would hold up a client's frame, so it is neither predicted nor replayed.
     */
    static final double MAX_PAINTED_CUBIC_METRES = 1000;

    private static final int MAX_PRIMITIVE_CHUNKS = 512;
    private static final int MAX_PATCH_BLOCKS = 16_384;

    /** Thinning or mixing voxel by voxel takes about this many times as long again as filling. */
    private static final double SPECKLE_COST = 15;

    /** A thin sheet costs as much as a slab of this thickness, since it opens as many blocks. */
    private static final double LEAST_METRES = 0.25;

    private static final int SET_VOXEL = 0;
    private static final int FILL_BOX = 1;
    private static final int FILL_SPHERE = 2;
    private static final int STAMP = 3;
    private static final int PATCH = 4;

    private Operations() {}

    /** Returns the packed bytes of an operation, or null if the other side would not read them. */
    static byte @Nullable [] toBytes(Edit.Operation operation, Palette palette) {
        var out = new ByteWriter();
        switch (operation) {
            case Edit.SetVoxel(int x, int y, int z, int id) ->
                    out.unsigned(SET_VOXEL).signed(new Vector3i(x, y, z)).unsigned(id);
            case Edit.FillBox fill ->
                    out.unsigned(FILL_BOX)
                            .signed(fill.min())
                            .signed(fill.max())
                            .unsigned(fill.id());
            case Edit.FillSphere fill ->
                    out.unsigned(FILL_SPHERE)
                            .signed(fill.centre())
                            .real(fill.radius())
                            .unsigned(fill.id());
            case Edit.Stamp(PrimitiveSet shapes)
                    when !shapes.hasGrid() && shapes.primitives().size() <= MAX_PRIMITIVE_CHUNKS ->
                    shapes.write(out.unsigned(STAMP));
            case Edit.Patch patch -> patch.voxels().write(out.unsigned(PATCH));
            default -> {
                return null;
            }
        }
        if (out.size() > MAX_PATCH_BYTES) {
            return null;
        }
        byte[] bytes = Packing.pack(out);
        boolean limited = operation instanceof Edit.Stamp || operation instanceof Edit.Patch;
        return limited && !isReadable(bytes, palette) ? null : bytes;
    }

    static Edit.Operation read(byte[] bytes, Palette palette) {
        ByteReader in = Packing.unpack(bytes, MAX_PATCH_BYTES);
        int lastId = palette.size() - 1;
        Edit.Operation operation =
                switch (in.upTo(PATCH)) {
                    case SET_VOXEL ->
                            new Edit.SetVoxel(
                                    in.signedInt(),
                                    in.signedInt(),
                                    in.signedInt(),
                                    in.upTo(lastId));
                    case FILL_BOX -> new Edit.FillBox(in.vector(), in.vector(), in.upTo(lastId));
                    case FILL_SPHERE ->
                            new Edit.FillSphere(in.vector(), in.real(), in.upTo(lastId));
                    case STAMP -> new Edit.Stamp(PrimitiveSet.readShapes(in, MAX_PRIMITIVE_CHUNKS));
                    default -> new Edit.Patch(VoxelPatch.read(in, palette, MAX_PATCH_BLOCKS));
                };
        in.requireEnd();
        if (ids(operation).anyMatch(id -> id > lastId)) {
            throw ByteReader.damaged("an edit has an id that the palette lacks");
        }
        return operation;
    }

    /** Returns the ids that an operation may set. */
    static IntStream ids(Edit.Operation operation) {
        return switch (operation) {
            case Edit.SetVoxel set -> IntStream.of(set.id());
            case Edit.FillBox fill -> IntStream.of(fill.id());
            case Edit.FillSphere fill -> IntStream.of(fill.id());
            case Edit.Stamp stamp -> stamp.shapes().ids();
            case Edit.Patch patch -> patch.voxels().ids();
            default -> throw unsendable(operation);
        };
    }

    /** Returns a measure of the time that it takes, in cubic metres of a plain fill. */
    static double cost(Edit.Operation operation) {
        double grains = operation instanceof Edit.Stamp stamp ? stamp.shapes().speckledGrains() : 0;
        return cubicMetres(operation) + SPECKLE_COST * grains / Math.pow(Units.VOXELS_PER_METRE, 3);
    }

    /** Returns the volume of its bounding boxes, or of the voxels of a patch. */
    static double cubicMetres(Edit.Operation operation) {
        return switch (operation) {
            case Edit.Patch(VoxelPatch patch) ->
                    Math.max(
                            patch.cellCount() * Math.pow(Units.cellMetres(patch.level()), 3),
                            patch.blockCount() * LEAST_METRES);
            case Edit.FillSphere fill ->
                    Math.pow(Math.max(2 * fill.radius() / Units.VOXELS_PER_METRE, LEAST_METRES), 3);
            case Edit.SetVoxel _, Edit.FillBox _, Edit.Stamp _ ->
                    boxes(operation).stream().mapToDouble(Operations::cubicMetres).sum();
            default -> Double.POSITIVE_INFINITY;
        };
    }

    /** Returns a distance from a point within which lies all that an operation may change. */
    static double furthestMetres(Edit.Operation operation, Vector3dc from) {
        double radius =
                operation instanceof Edit.FillSphere fill
                        ? fill.radius() / Units.VOXELS_PER_METRE
                        : 0;
        return radius
                + boxes(operation).stream()
                        .mapToDouble(box -> furthestMetres(box, from))
                        .max()
                        .orElse(0);
    }

    /** Returns boxes around all that an operation may change. */
    static List<Box> voxelsOf(Edit.Operation operation) {
        return switch (operation) {
            case Edit.SetVoxel(int x, int y, int z, int _) -> List.of(Box.cube(x, y, z, 1));
            case Edit.FillSphere(Vector3ic centre, double radius, int _) -> {
                int reach = (int) radius;
                yield List.of(
                        Box.cube(
                                centre.x() - reach,
                                centre.y() - reach,
                                centre.z() - reach,
                                2 * reach + 1));
            }
            default -> boxes(operation);
        };
    }

    /** That of a sphere is its centre. */
    private static List<Box> boxes(Edit.Operation operation) {
        return switch (operation) {
            case Edit.SetVoxel(int x, int y, int z, int _) -> List.of(new Box(x, y, z, x, y, z));
            case Edit.FillBox fill -> List.of(Box.between(fill.min(), fill.max()));
            case Edit.FillSphere fill -> List.of(Box.between(fill.centre(), fill.centre()));
            case Edit.Stamp stamp -> stamp.shapes().boxes();
            case Edit.Patch patch -> patch.voxels().boxes();
            default -> throw unsendable(operation);
        };
    }

    private static boolean isReadable(byte[] bytes, Palette palette) {
        try {
            var _ = read(bytes, palette);
            return true;
        } catch (IllegalArgumentException _) {
            return false;
        }
    }

    private static double furthestMetres(Box voxels, Vector3dc from) {
        Vector3d at = from.mul(Units.VOXELS_PER_METRE, new Vector3d());
        return Vector3d.length(
                        Math.max(at.x - voxels.minX(), voxels.maxX() - at.x),
                        Math.max(at.y - voxels.minY(), voxels.maxY() - at.y),
                        Math.max(at.z - voxels.minZ(), voxels.maxZ() - at.z))
                / Units.VOXELS_PER_METRE;
    }

    private static double cubicMetres(Box voxels) {
        return metres(voxels.minX(), voxels.maxX())
                * metres(voxels.minY(), voxels.maxY())
                * metres(voxels.minZ(), voxels.maxZ());
    }

    private static double metres(int min, int max) {
        return Math.max(((double) max - min) / Units.VOXELS_PER_METRE, LEAST_METRES);
    }

    private static IllegalArgumentException unsendable(Edit.Operation operation) {
        return new IllegalArgumentException(operation.getClass().getSimpleName() + " is not sent");
    }
}
