package org.ragnavoxel.voxel.vox;

import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import org.joml.Matrix4x3d;
import org.ragnavoxel.voxel.models.Placement;

/**
 * Converts between a file's space, which has Z up, and the engine's. The engine's (x, y, z) is the
 * file's (x, z, -y): a quarter turn, so nothing is mirrored.
 */
final class Axes {
    private static final Placement TO_ENGINE =
            Placement.of(new Matrix4x3d().rotationX(-Math.PI / 2));
    private static final Placement TO_FILE = TO_ENGINE.inverse();

    private static final int NO_ROTATION = 4;
    private static final Map<Integer, Placement> ROTATIONS = new HashMap<>();
    private static final Map<Placement, Integer> CODES = new HashMap<>();

    static {
        // Bits 0-1 and 2-3 say which column the first two rows take; bits 4-6 negate the rows.
        for (int code = 0; code < 128; code++) {
            int first = code & 3;
            int second = (code >> 2) & 3;
            if (first != 3 && second != 3 && first != second) {
                int[] columns = {first, second, 3 - first - second};
                double[] matrix = new double[12];
                for (int row = 0; row < 3; row++) {
                    matrix[3 * columns[row] + row] = ((code >> (4 + row)) & 1) == 0 ? 1 : -1;
                }
                Placement rotation = Placement.of(new Matrix4x3d().set(matrix));
                ROTATIONS.put(code, rotation);
                CODES.put(rotation, code);
            }
        }
    }

    private Axes() {}

    /** Returns the placement, in the engine's axes, of one key of a transform node. */
    static Placement read(Map<String, String> key) throws VoxFormatException {
        int code = Attributes.whole(key, "_r", NO_ROTATION);
        Placement rotation = ROTATIONS.get(code & 127);
        if (rotation == null || code < -128 || code > 255) {
            throw new VoxFormatException("a transform's _r is " + code + ", which is no rotation");
        }
        int[] t = Attributes.wholes(key, "_t", 0, 0, 0);
        return TO_FILE.then(withinLimit(rotation.withOffset(t[0], t[1], t[2]))).then(TO_ENGINE);
    }

    /** Returns the attributes of a key with a placement in the engine's axes. */
    static Map<String, String> write(Placement placement) throws VoxFormatException {
        Placement inFile = withinLimit(TO_ENGINE.then(placement).then(TO_FILE));
        Map<String, String> key = new HashMap<>();
        key.put("_t", inFile.x() + " " + inFile.y() + " " + inFile.z());
        int code = Objects.requireNonNull(CODES.get(inFile.withOffset(0, 0, 0)));
        if (code != NO_ROTATION) {
            key.put("_r", Integer.toString(code));
        }
        return key;
    }

    /**
     * Returns what moves the pivot of a model to zero, for cells that start at zero and a size in
     * the engine's axes. The file rounds the middle down, which along the engine's Z is up.
     */
    static Placement centring(int sizeX, int sizeY, int sizeZ) {
        return Placement.at(-(sizeX / 2), -(sizeY / 2), sizeZ / 2 - sizeZ);
    }

    private static Placement withinLimit(Placement placement) throws VoxFormatException {
        Limit.TRANSLATION.require(Math.abs((long) placement.x()));
        Limit.TRANSLATION.require(Math.abs((long) placement.y()));
        Limit.TRANSLATION.require(Math.abs((long) placement.z()));
        return placement;
    }
}
