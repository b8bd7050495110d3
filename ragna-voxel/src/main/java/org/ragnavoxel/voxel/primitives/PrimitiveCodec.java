package org.ragnavoxel.voxel.primitives;

import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.OptionalLong;
import java.util.stream.IntStream;
import org.joml.Matrix4x3d;
import org.joml.Quaterniond;
import org.joml.Vector3d;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.voxel.Material;
import org.ragnavoxel.voxel.Palette;
import org.ragnavoxel.voxel.VoxelVolume;
import org.ragnavoxel.voxel.internal.bytes.ByteReader;
import org.ragnavoxel.voxel.internal.bytes.ByteWriter;
import org.ragnavoxel.voxel.internal.fill.Speckle;

/**
 * Writes a primitive as the arguments that it was made from. Reading makes it again by the same
 * calls, which check them and give the same bits.
 */
final class PrimitiveCodec {
    /** The factory methods of {@link Primitive}, and how many numbers each takes. */
    enum Kind {
        SPHERE(4),
        CAPSULE(8),
        CYLINDER(5),
        ELLIPSOID(10),
        BOX(10),
        GRID(12);

        final int numbers;

        Kind(int numbers) {
            this.numbers = numbers;
        }
    }

    /** A factory method's arguments but for the ids, in their order. */
    @SuppressWarnings("ArrayRecordComponent") // Never compared or hashed.
    record Arguments(Kind kind, @Nullable VoxelVolume cells, double... numbers) {}

    private static final List<Kind> KINDS = List.of(Kind.values());
    private static final List<Grain> GRAINS = List.of(Grain.values());
    private static final List<Priority> PRIORITIES = List.of(Priority.values());

    private PrimitiveCodec() {}

    static void write(Primitive primitive, ByteWriter out) {
        Arguments made = primitive.arguments;
        out.unsigned(KINDS.indexOf(made.kind));
        Arrays.stream(made.numbers).forEach(out::real);
        writeIds(primitive.ids, out);
        if (made.cells != null) {
            made.cells.palette().materials().forEach(material -> out.text(material.name()));
            out.bytes(made.cells.toBytes());
        }
        out.unsigned(GRAINS.indexOf(primitive.grain()));
        out.unsigned(PRIORITIES.indexOf(primitive.priority()));
        out.unsigned(primitive.fringe.isPresent() ? 1 : 0);
        primitive.fringe.ifPresent(out::word);
        Speckle speckle = primitive.speckle;
        out.unsigned(speckle.isPlain() ? 0 : 1);
        if (!speckle.isPlain()) {
            out.real(speckle.keep()).word(speckle.keepSeed()).word(speckle.idSeed());
            writeIds(speckle.ids(), out);
        }
    }

    static Primitive read(ByteReader in, boolean gridToo) {
        Kind kind = KINDS.get(in.upTo(KINDS.size() - 1));
        if (kind == Kind.GRID && !gridToo) {
            throw ByteReader.damaged("a primitive is a grid");
        }
        double[] numbers = new double[kind.numbers];
        Arrays.setAll(numbers, _ -> in.real());
        int[] ids = readIds(in);
        if (ids.length == 0) {
            throw ByteReader.damaged("a primitive has no id");
        }
        Primitive plain = make(kind, numbers, ids, kind == Kind.GRID ? readArt(in, ids) : null);
        Grain grain = GRAINS.get(in.upTo(GRAINS.size() - 1));
        Priority priority = PRIORITIES.get(in.upTo(PRIORITIES.size() - 1));
        OptionalLong fringe = in.upTo(1) == 1 ? OptionalLong.of(in.word()) : OptionalLong.empty();
        Speckle speckle = in.upTo(1) == 1 ? readSpeckle(in) : Speckle.NONE;
        if (!(speckle.keep() > 0 && speckle.keep() <= 1)
                || (kind == Kind.GRID && (fringe.isPresent() || speckle.ids().length > 0))) {
            throw ByteReader.damaged("a primitive has a pattern that it cannot have");
        }
        return plain.with(speckle, fringe, grain, priority);
    }

    private static Primitive make(Kind kind, double[] n, int[] ids, @Nullable VoxelVolume cells) {
        var at = new Vector3d(n);
        return switch (kind) {
            case SPHERE -> Primitive.sphere(at, n[3], ids[0]);
            case CAPSULE ->
                    Primitive.capsule(at, n[3], new Vector3d(n[4], n[5], n[6]), n[7], ids[0]);
            case CYLINDER -> Primitive.cylinder(at, n[3], n[4], ids[0]);
            case ELLIPSOID -> Primitive.ellipsoid(at, size(n), rotation(n), ids[0]);
            case BOX -> Primitive.box(at, size(n), rotation(n), ids[0]);
            case GRID ->
                    Primitive.grid(Objects.requireNonNull(cells), new Matrix4x3d().set(n), ids);
        };
    }

    private static Vector3d size(double[] n) {
        return new Vector3d(n[3], n[4], n[5]);
    }

    private static Quaterniond rotation(double[] n) {
        return new Quaterniond(n[6], n[7], n[8], n[9]);
    }

    /** Stamping asks nothing of the art's own materials but their order. */
    private static VoxelVolume readArt(ByteReader in, int[] ids) {
        List<Material> materials =
                IntStream.range(1, ids.length).mapToObj(_ -> Material.of(in.text(), 0)).toList();
        return VoxelVolume.fromBytes(in.bytes(), Palette.of(materials));
    }

    private static Speckle readSpeckle(ByteReader in) {
        double keep = in.real();
        long keepSeed = in.word();
        long idSeed = in.word();
        return new Speckle(keep, keepSeed, readIds(in), idSeed);
    }

    private static void writeIds(int[] ids, ByteWriter out) {
        out.unsigned(ids.length);
        Arrays.stream(ids).forEach(out::unsigned);
    }

    private static int[] readIds(ByteReader in) {
        int[] ids = new int[in.count()];
        Arrays.setAll(ids, _ -> in.upTo(Palette.MAX_MATERIALS));
        return ids;
    }
}
