package org.ragnavoxel.net.internal.destruction;

import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Function;
import org.joml.Quaterniond;
import org.joml.Quaterniondc;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.ragnavoxel.destruction.Damage;
import org.ragnavoxel.destruction.DamageShape;
import org.ragnavoxel.objects.Transform;
import org.ragnavoxel.voxel.Units;
import org.ragnavoxel.voxel.internal.bytes.ByteReader;
import org.ragnavoxel.voxel.internal.bytes.ByteWriter;
import org.ragnavoxel.world.Author;

/** The byte forms of the values that several of this package's frames hold. */
final class Wire {
    /** What a server's frame holds. It begins with the place in this list. */
    enum Down {
        EXCHANGES,
        BREAKS,
        JOINT_BREAK,
        REFUSAL,
        SHAPE
    }

    /** The same for a client's. */
    enum Up {
        DAMAGE,
        BLAST,
        SHAPES_WANTED,
        ENTITIES_LOST,
        SHAPES_HELD
    }

    /** The most items of a list. */
    static final int MOST_ITEMS = 1 << 16;

    /** How many entities a client may ask about in a second. The server bears twice as many. */
    static final int IDS_A_SECOND = 4096;

    private static final double VOXEL_METRES = Units.cellMetres(0);
    private static final double MOST_METRES = Integer.MAX_VALUE * VOXEL_METRES;

    private Wire() {}

    @SuppressWarnings("EnumOrdinal") // Both sides have one version of the protocol.
    static ByteWriter write(ByteWriter out, Enum<?> constant) {
        return out.unsigned(constant.ordinal());
    }

    static ByteWriter frame(Enum<?> kind) {
        return write(new ByteWriter(), kind);
    }

    static <T> T oneOf(ByteReader in, T[] constants) {
        return constants[in.upTo(constants.length - 1)];
    }

    static <T> ByteWriter write(ByteWriter out, List<T> items, BiConsumer<T, ByteWriter> each) {
        out.unsigned(items.size());
        items.forEach(item -> each.accept(item, out));
        return out;
    }

    static <T> List<T> list(ByteReader in, Function<ByteReader, T> each) {
        List<T> items = new ArrayList<>();
        for (int left = in.upTo(MOST_ITEMS); left > 0; left--) {
            items.add(each.apply(in));
        }
        return items;
    }

    static ByteWriter write(ByteWriter out, Vector3dc metres) {
        return out.real(metres.x()).real(metres.y()).real(metres.z());
    }

    static Vector3d point(ByteReader in) {
        var point = new Vector3d(in.real(), in.real(), in.real());
        if (!point.isFinite() || Math.abs(point.get(point.maxComponent())) > MOST_METRES) {
            throw ByteReader.damaged(point + " lies outside the world");
        }
        return point;
    }

    /** Writes a point to the nearest voxel's corner. */
    static ByteWriter writeRoughly(ByteWriter out, Vector3dc metres) {
        for (int axis = 0; axis < 3; axis++) {
            out.signed((int) Math.rint(metres.get(axis) / VOXEL_METRES));
        }
        return out;
    }

    static Vector3d roughPoint(ByteReader in) {
        return new Vector3d(in.signedInt(), in.signedInt(), in.signedInt()).mul(VOXEL_METRES);
    }

    static ByteWriter write(ByteWriter out, Transform at) {
        write(out, at.position()).single(at.qx()).single(at.qy()).single(at.qz()).single(at.qw());
        return out.single(at.scale());
    }

    static Transform transform(ByteReader in) {
        Vector3d at = point(in);
        var turn = new Quaterniond(in.single(), in.single(), in.single(), in.single());
        float scale = in.single();
        if (!(Math.abs(turn.lengthSquared() - 1) < 0.01 && scale > 0 && Float.isFinite(scale))) {
            throw ByteReader.damaged("a piece has no usable rotation or scale");
        }
        return Transform.at(at).withRotation(turn).withScale(scale);
    }

    /** Leaves the author out, whom no client chooses. */
    static ByteWriter write(ByteWriter out, Damage damage) {
        DamageShape shape = damage.shape();
        Quaterniondc turn = shape.rotation();
        write(out, shape.centre()).real(turn.x()).real(turn.y()).real(turn.z()).real(turn.w());
        write(out, shape.halfSize()).real(shape.radiusMetres());
        write(out, damage.source()).real(damage.strength()).real(damage.rimMetres());
        return out.real(damage.shardMetres()).real(damage.speed());
    }

    static Damage damage(ByteReader in, Author author) {
        var shape =
                new DamageShape(
                        point(in),
                        new Quaterniond(in.real(), in.real(), in.real(), in.real()),
                        point(in),
                        in.real());
        return new Damage(shape, point(in), in.real(), in.real(), in.real(), in.real(), author);
    }
}
