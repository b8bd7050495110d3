package org.ragnavoxel.importer.internal.voxelise;

import java.util.Arrays;
import org.joml.Vector3d;
import org.ragnavoxel.importer.internal.work.HeapBudget;

/** Triangles in voxel units, each with corners of its own and wound anticlockwise. */
final class Triangles {
    private static final int[] NO_COLOURS = {};
    private static final float[] NO_UVS = {};

    private final HeapBudget budget;
    private final boolean textured;
    private final boolean coloured;
    private long bytes;

    int count;

    /** Three floats a corner. */
    float[] positions = {};

    /** Two floats a corner, with V down, unless no triangle has a texture. */
    float[] uvs = NO_UVS;

    /** An sRGB colour or {@link Shading#NO_COLOUR} for each corner, unless none has a colour. */
    int[] colours = NO_COLOURS;

    Shading[] shadings = {};

    Triangles(boolean textured, boolean coloured, HeapBudget budget) {
        this.textured = textured;
        this.coloured = coloured;
        this.budget = budget;
    }

    void reserve(int capacity) {
        long each = 44L + (textured ? 24 : 0) + (coloured ? 12 : 0);
        budget.spend(each * capacity, "triangles");
        positions = Arrays.copyOf(positions, 9 * capacity);
        uvs = Arrays.copyOf(uvs, textured ? 6 * capacity : 0);
        colours = Arrays.copyOf(colours, coloured ? 3 * capacity : 0);
        shadings = Arrays.copyOf(shadings, capacity);
        budget.refund(bytes);
        bytes = each * capacity;
    }

    /** Adds a triangle whose corners are yet to be set, and returns the number of the first. */
    int add(Shading shading) {
        if (count == shadings.length) {
            reserve(count + count / 2 + 16);
        }
        shadings[count] = shading;
        return 3 * count++;
    }

    void setPosition(int corner, Vector3d at) {
        positions[3 * corner] = (float) at.x;
        positions[3 * corner + 1] = (float) at.y;
        positions[3 * corner + 2] = (float) at.z;
    }

    Vector3d position(int corner, Vector3d out) {
        return out.set(positions[3 * corner], positions[3 * corner + 1], positions[3 * corner + 2]);
    }

    void setColours(int corner, float u, float v, int colour) {
        if (textured) {
            uvs[2 * corner] = u;
            uvs[2 * corner + 1] = v;
        }
        if (coloured) {
            colours[corner] = colour;
        }
    }

    void copyCorner(Triangles source, int from, int to) {
        System.arraycopy(source.positions, 3 * from, positions, 3 * to, 3);
        if (textured) {
            System.arraycopy(source.uvs, 2 * from, uvs, 2 * to, 2);
        }
        if (coloured) {
            colours[to] = source.colours[from];
        }
    }

    Triangles emptyCopy() {
        return new Triangles(textured, coloured, budget);
    }

    /** Gives up the arrays. */
    void release() {
        count = 0;
        reserve(0);
    }
}
