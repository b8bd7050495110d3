package org.ragnavoxel.occupancy.internal;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.joml.Vector3d;
import org.joml.Vector3f;
import org.ragnavoxel.voxel.Material;
import org.ragnavoxel.voxel.Palette;
import org.ragnavoxel.voxel.internal.colour.Srgb;
import org.ragnavoxel.voxel.internal.mesh.Quad;
import org.ragnavoxel.voxel.internal.mesh.SectionMesh;

/**
 * The emissive faces of a section as a few area lights. Faces that look the same way and touch
 * become one light, which is the box around them.
 *
 * <p>At the end of a volume, a light is {@link #WORDS} words, and their number follows them. The
 * first word has the box's low and high corners, a byte for each coordinate, and the face above
 * them. The others are four floats: red, green and blue radiance times area, and the area in cells.
 */
public final class Emitters {
    /** Dimmer materials are no lights: rays that meet them by chance gather them well enough. */
    public static final int DIM_EMISSION = 1;

    /** The words of one light. */
    private static final int WORDS = 3;

    private static final int MOST_OF_A_FACE = 8;

    /** A light's range ends where white would be lit to this by all of its section's emitters. */
    private static final double FAINTEST = 0.001;

    private static final double MOST_CELLS = 8192;

    private static final class Patch {
        final int[] box;
        final int face;
        final Vector3f power = new Vector3f();
        float area;

        Patch(int[] box, int face) {
            this.box = box.clone();
            this.face = face;
        }

        /** Returns how many cells lie between this and a box, on the axis where they are most. */
        int gapTo(int[] other) {
            int gap = 0;
            for (int axis = 0; axis < 3; axis++) {
                int apart = Math.max(other[axis] - box[axis + 3], box[axis] - other[axis + 3]);
                gap = Math.max(gap, apart);
            }
            return gap;
        }

        void add(int[] other, Material material, int cells) {
            for (int axis = 0; axis < 3; axis++) {
                box[axis] = Math.min(box[axis], other[axis]);
                box[axis + 3] = Math.max(box[axis + 3], other[axis + 3]);
            }
            float scale = material.emission() * cells;
            int colour = material.colour();
            power.add(
                    scale * Srgb.red(colour),
                    scale * Srgb.green(colour),
                    scale * Srgb.blue(colour));
            area += cells;
        }
    }

    private final List<Patch> patches = new ArrayList<>();

    Emitters(SectionMesh mesh, Palette palette) {
        for (int face = 0; face < Quad.FACES; face++) {
            int first = patches.size();
            addGroup(mesh, SectionMesh.OPAQUE + face, palette, first);
            addGroup(mesh, SectionMesh.TRANSLUCENT + face, palette, first);
        }
    }

    /** Returns a copy of the lights of a volume that has some, for the methods below. */
    public static long[] of(long[] volume) {
        int end = volume.length - 1;
        return Arrays.copyOfRange(volume, end - WORDS * (int) volume[end], end);
    }

    public static int count(long[] lights) {
        return lights.length / WORDS;
    }

    /** Returns the lowest coordinate of a light's faces on an axis, in cells. */
    public static int low(long[] lights, int light, int axis) {
        return (int) (lights[WORDS * light] >> (Byte.SIZE * axis)) & 0xFF;
    }

    public static int high(long[] lights, int light, int axis) {
        return low(lights, light, axis + 3);
    }

    public static int face(long[] lights, int light) {
        return low(lights, light, 6);
    }

    /** Returns a channel of a light's radiance, summed over its cells' faces. */
    public static float power(long[] lights, int light, int channel) {
        long pair = lights[WORDS * light + 1 + channel / 2];
        return Float.intBitsToFloat((int) (pair >>> (Integer.SIZE * (channel % 2))));
    }

    /** Returns how many faces of cells a light stands for. */
    public static float area(long[] lights, int light) {
        return power(lights, light, 3);
    }

    static boolean isLight(Material material) {
        return material.emission() > DIM_EMISSION && material.colour() != 0;
    }

    boolean isEmpty() {
        return patches.isEmpty();
    }

    /** Returns eight times the logarithm of the lights' range in cells. */
    int rangeCode() {
        var ofFace = new double[Quad.FACES];
        for (Patch patch : patches) {
            ofFace[patch.face] += patch.power.get(patch.power.maxComponent());
        }
        // The most that any direction gets.
        double power =
                Vector3d.length(
                        Math.max(ofFace[0], ofFace[1]),
                        Math.max(ofFace[2], ofFace[3]),
                        Math.max(ofFace[4], ofFace[5]));
        double cells = Math.clamp(Math.sqrt(power / (Math.PI * FAINTEST)), 2, MOST_CELLS);
        return (int) Math.ceil(8 * Math.log(cells) / Math.log(2));
    }

    long[] words() {
        var words = new long[WORDS * patches.size() + 1];
        int at = 0;
        for (Patch patch : patches) {
            words[at] = (long) patch.face << (Byte.SIZE * 6);
            for (int i = 0; i < 6; i++) {
                words[at] |= (long) patch.box[i] << (Byte.SIZE * i);
            }
            words[at + 1] = pair(patch.power.x, patch.power.y);
            words[at + 2] = pair(patch.power.z, patch.area);
            at += WORDS;
        }
        words[at] = patches.size();
        return words;
    }

    private void addGroup(SectionMesh mesh, int group, Palette palette, int firstPatch) {
        var box = new int[6];
        for (int i = mesh.groupStart(group); i < mesh.groupStart(group + 1); i++) {
            long quad = mesh.quads()[i];
            Material material = palette.material(Quad.id(quad));
            if (isLight(material)) {
                boxOf(quad, box);
                patchFor(box, Quad.face(quad), firstPatch)
                        .add(box, material, Quad.width(quad) * Quad.height(quad));
            }
        }
    }

    private Patch patchFor(int[] box, int face, int first) {
        int nearest = -1;
        int least = Integer.MAX_VALUE;
        for (int i = first; i < patches.size(); i++) {
            int gap = patches.get(i).gapTo(box);
            nearest = gap < least ? i : nearest;
            least = Math.min(gap, least);
        }
        if (least > 1 && patches.size() - first < MOST_OF_A_FACE) {
            nearest = patches.size();
            patches.add(new Patch(box, face));
        }
        return patches.get(nearest);
    }

    private static void boxOf(long quad, int[] box) {
        int axis = Quad.face(quad) >> 1;
        box[0] = Quad.x(quad);
        box[1] = Quad.y(quad);
        box[2] = Quad.z(quad);
        box[axis] += 1 - (Quad.face(quad) & 1);
        System.arraycopy(box, 0, box, 3, 3);
        box[3 + (axis == 0 ? 2 : 0)] += Quad.width(quad);
        box[3 + (axis == 1 ? 2 : 1)] += Quad.height(quad);
    }

    private static long pair(float low, float high) {
        return Integer.toUnsignedLong(Float.floatToRawIntBits(low))
                | ((long) Float.floatToRawIntBits(high) << Integer.SIZE);
    }
}
