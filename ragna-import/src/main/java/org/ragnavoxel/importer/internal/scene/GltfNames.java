package org.ragnavoxel.importer.internal.scene;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.regex.Pattern;
import org.ragnavoxel.importer.internal.work.HeapBudget;

/**
 * Nodes of glTF may share a name, but Assimp's bones and channels go by names alone. So each name
 * gets a number in front before Assimp sees it.
 */
public final class GltfNames {
    private static final Pattern NAME = Pattern.compile("\"name\"\\s*+:\\s*+\"");
    private static final Pattern NUMBER = Pattern.compile("(?<!\\d)\\d++\u007F");

    /** A GLB's signature, version and length, and its first chunk's length and type. */
    private static final int HEADER = 20;

    private static final long TEXT_COPIES = 4;

    private GltfNames() {}

    /** Returns a name, or a message with names in it, as the file has them. */
    public static String original(String name) {
        return NUMBER.matcher(name).replaceAll("");
    }

    static byte[] madeUnique(byte[] file, MeshFormat format, HeapBudget budget) throws IOException {
        if (format == MeshFormat.GLTF) {
            budget.requireRoom(TEXT_COPIES * file.length, "files");
            return numbered(new String(file, ISO_8859_1)).getBytes(ISO_8859_1);
        }
        ByteBuffer in = ByteBuffer.wrap(file).order(ByteOrder.LITTLE_ENDIAN);
        if (file.length < HEADER
                || Integer.compareUnsigned(in.getInt(8), file.length) > 0
                || Integer.compareUnsigned(in.getInt(12), file.length - HEADER) > 0) {
            throw new IOException("it is cut short, or is no GLB file");
        }
        int length = in.getInt(12);
        budget.requireRoom(TEXT_COPIES * length + file.length, "files");
        String json = numbered(new String(file, HEADER, length, ISO_8859_1));
        byte[] chunk = (json + " ".repeat((length - json.length()) & 3)).getBytes(ISO_8859_1);
        int growth = chunk.length - length;
        return ByteBuffer.allocate(file.length + growth)
                .order(ByteOrder.LITTLE_ENDIAN)
                .put(file, 0, HEADER)
                .put(chunk)
                .put(file, HEADER + length, file.length - HEADER - length)
                .putInt(8, in.getInt(8) + growth)
                .putInt(12, chunk.length)
                .array();
    }

    private static String numbered(String json) {
        int[] count = {0};
        return NAME.matcher(json).replaceAll(_ -> "\"name\":\"" + count[0]++ + "\u007F");
    }
}
