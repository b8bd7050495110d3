package org.ragnavoxel.net.internal.destruction;

import java.util.List;
import org.ragnavoxel.destruction.internal.PieceMirror;
import org.ragnavoxel.net.internal.entities.NetIds;
import org.ragnavoxel.objects.Transform;
import org.ragnavoxel.voxel.internal.bytes.ByteReader;
import org.ragnavoxel.voxel.internal.bytes.ByteWriter;
import org.ragnavoxel.world.Author;

/** Voxels have passed between pieces and the terrain, as a server tells it. */
@SuppressWarnings("ArrayRecordComponent") // They are never compared or hashed.
sealed interface Exchange {
    /** An entity, and the key of its shape. */
    record Ref(long id, long key) {
        void write(ByteWriter out) {
            NetIds.write(out, id);
            out.word(key);
        }

        static Ref read(ByteReader in) {
            return new Ref(NetIds.read(in), in.word());
        }
    }

    /** What a client needs to give an entity the model and the body of a piece. */
    record Look(long key, PieceMirror.Traits traits) {
        ByteWriter write(ByteWriter out) {
            out.word(key).signed(traits.author().id()).unsigned(traits.ofObject() ? 1 : 0);
            return Wire.writeRoughly(out, traits.patternOrigin());
        }

        static Look read(ByteReader in) {
            return new Look(
                    in.word(),
                    new PieceMirror.Traits(
                            new Author(in.signed()), in.upTo(1) == 1, Wire.roughPoint(in)));
        }
    }

    /** A piece that comes with no recipe. */
    record Spawn(long id, Look look, Transform transform) {
        void write(ByteWriter out) {
            NetIds.write(out, id);
            Wire.write(look.write(out), transform);
        }

        static Spawn read(ByteReader in) {
            return new Spawn(NetIds.read(in), Look.read(in), Wire.transform(in));
        }
    }

    /** Pieces have left the terrain. It goes in the terrain's frame. */
    record BreakOff(Author author, List<Ref> came, byte[] recipe) implements Exchange {
        @Override
        public ByteWriter write(ByteWriter out) {
            return Wire.write(out.unsigned(0).signed(author.id()), came, Ref::write).bytes(recipe);
        }
    }

    /** Pieces have gone into the terrain. It goes in the terrain's frame. */
    record Merge(List<Ref> left, byte[] recipe) implements Exchange {
        @Override
        public ByteWriter write(ByteWriter out) {
            return Wire.write(out.unsigned(1), left, Ref::write).bytes(recipe);
        }
    }

    /** A piece or an object has broken. The fragments are in the recipe's order. */
    record Split(long parent, Author author, List<Ref> came, byte[] recipe) implements Exchange {
        @Override
        public ByteWriter write(ByteWriter out) {
            NetIds.write(out.unsigned(2), parent);
            return Wire.write(out.signed(author.id()), came, Ref::write).bytes(recipe);
        }
    }

    /**
     * Pieces have gone and others have come, as in an undo.
     *
     * @param withTerrain whether it goes with the terrain's last change
     */
    record Swap(List<Ref> left, List<Spawn> came, boolean withTerrain) implements Exchange {
        @Override
        public ByteWriter write(ByteWriter out) {
            return writeFields(out.unsigned(3));
        }

        private ByteWriter writeFields(ByteWriter out) {
            Wire.write(out, left, Ref::write);
            return Wire.write(out, came, Spawn::write).unsigned(withTerrain ? 1 : 0);
        }

        private static Swap readFields(ByteReader in) {
            return new Swap(Wire.list(in, Ref::read), Wire.list(in, Spawn::read), in.upTo(1) == 1);
        }
    }

    /** A swap with the bytes of the terrain's edit. It goes in the terrain's frame. */
    record Undo(Swap swap, byte[] edit) implements Exchange {
        @Override
        public ByteWriter write(ByteWriter out) {
            return swap.writeFields(out.unsigned(4)).bytes(edit);
        }
    }

    ByteWriter write(ByteWriter out);

    static Exchange read(ByteReader in) {
        return switch (in.upTo(4)) {
            case 0 -> new BreakOff(new Author(in.signed()), Wire.list(in, Ref::read), in.bytes());
            case 1 -> new Merge(Wire.list(in, Ref::read), in.bytes());
            case 2 ->
                    new Split(
                            NetIds.read(in),
                            new Author(in.signed()),
                            Wire.list(in, Ref::read),
                            in.bytes());
            case 3 -> Swap.readFields(in);
            default -> new Undo(Swap.readFields(in), in.bytes());
        };
    }
}
