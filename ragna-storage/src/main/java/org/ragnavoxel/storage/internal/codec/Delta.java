package org.ragnavoxel.storage.internal.codec;

import static org.ragnavoxel.storage.internal.codec.FormatException.require;
import static org.ragnavoxel.voxel.internal.storage.Block.BRICKS;

import com.github.luben.zstd.ZstdDecompressCtx;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import org.ragnavoxel.voxel.Palette;

/** The bricks of every level in which one version of a chunk differs from the one before. */
public final class Delta {
    /** The most that one level unpacks to. A larger change is written as a whole chunk. */
    static final int MAX_PLAIN_BYTES = 32 << 20;

    final Blob blob;

    private final int previousCrc;
    private final SortedMap<Integer, String> names;

    /** From level 6 down. */
    private final List<Frames.Frame> frames = new ArrayList<>();

    public Delta(Blob blob) throws FormatException {
        this.blob = blob;
        Input in = blob.body(Blob.Kind.DELTA);
        previousCrc = in.i32();
        names = IdMap.readNames(in);
        for (int level = Layout.COARSEST; level >= blob.level(); level--) {
            frames.add(in.frame());
        }
        in.requireEnd();
    }

    /** Returns a copy of a delta that follows another blob with the same cells. */
    public static Blob following(int previousCrc, Blob delta) {
        byte[] rest =
                Arrays.copyOfRange(
                        delta.bytes(),
                        Blob.HEADER_BYTES + Integer.BYTES,
                        delta.length() - Integer.BYTES);
        Output out =
                Blob.begin(
                        Blob.Kind.DELTA, delta.level(), delta.cell(), Integer.BYTES + rest.length);
        return Blob.end(out.i32(previousCrc).bytes(rest));
    }

    /** Returns the checksum of the whole chunk or the delta that this one follows. */
    public int previousCrc() {
        return previousCrc;
    }

    /** Returns the names of all the materials that the chunk holds after this change. */
    public Collection<String> materials() {
        return names.values();
    }

    /** Adds what it changes at a level to the patches of each block, by the block's index. */
    void collect(
            int level,
            Palette palette,
            Collection<String> needed,
            ZstdDecompressCtx zstd,
            Map<Integer, List<BlockPatch>> patches)
            throws FormatException {
        Frames.Frame frame = frames.get(Layout.COARSEST - level);
        if (frame.length() == 0) {
            return;
        }
        var ids = new IdMap(names, palette, needed);
        byte[] plain = frame.inflate(zstd, blob.bytes(), MAX_PLAIN_BYTES, new byte[0]);
        read(new Input(plain, 0, plain.length), Layout.of(blob.coord(), level), ids, patches);
    }

    static void read(Input in, Layout layout, IdMap ids, Map<Integer, List<BlockPatch>> patches)
            throws FormatException {
        int blocks = layout.blocks().count();
        int last = -1;
        while (!in.isAtEnd()) {
            int block = in.u16();
            int count = in.u16();
            require(block > last && block < blocks, "a block is out of order or out of range");
            require(count >= 1 && count <= BRICKS, "a block has too few or too many bricks");
            int[] places = new int[count];
            for (int i = 0; i < count; i++) {
                places[i] = in.u16() + (i == 0 ? 0 : places[i - 1] + 1);
                require(places[i] < BRICKS, "a brick is out of range");
            }
            patches.computeIfAbsent(block, _ -> new ArrayList<>())
                    .add(new BlockPatch(places, BrickList.read(in, count, ids)));
            last = block;
        }
    }
}
