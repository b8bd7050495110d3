package org.ragnavoxel.image;

import com.drew.metadata.icc.IccDirectory;
import java.nio.ByteBuffer;
import java.util.Optional;
import org.joml.Matrix3f;
import org.joml.Vector3f;
import org.ragnavoxel.voxel.internal.colour.Srgb;

/**
 * An ICC profile of three primaries and three curves, such as the Display P3 of phones and the
 * Adobe RGB of cameras. Other kinds are not applied.
 */
final class ColourProfile {
    /** The XYZ of sRGB's red, green and blue under the D50 white that profiles use. */
    private static final float[] SRGB = {
        0.43607f, 0.22249f, 0.01392f, 0.38515f, 0.71687f, 0.09708f, 0.14307f, 0.06061f, 0.71410f
    };

    private static final int[] PRIMARIES = {
        IccDirectory.TAG_TAG_rXYZ, IccDirectory.TAG_TAG_gXYZ, IccDirectory.TAG_TAG_bXYZ
    };
    private static final int[] CURVES = {
        IccDirectory.TAG_TAG_rTRC, IccDirectory.TAG_TAG_gTRC, IccDirectory.TAG_TAG_bTRC
    };
    private static final int PARAMETRIC = 0x70617261;
    private static final int STEPS = 8191;

    /** Profiles of sRGB differ from each other by less than this. */
    private static final float SAME = 0.004f;

    private final Matrix3f toSrgb = new Matrix3f();
    private final float[][] linear = new float[3][256];

    private ColourProfile() {}

    /** Returns nothing for sRGB, and for a profile that is damaged or of another kind. */
    static Optional<ColourProfile> of(IccDirectory tags) {
        var profile = new ColourProfile();
        boolean differs = false;
        try {
            for (int c = 0; c < 3; c++) {
                byte[] primary = tags.getByteArray(PRIMARIES[c]);
                byte[] curve = tags.getByteArray(CURVES[c]);
                if (primary == null || curve == null) {
                    return Optional.empty();
                }
                ByteBuffer xyz = ByteBuffer.wrap(primary);
                profile.toSrgb.setColumn(c, fixed(xyz, 8), fixed(xyz, 12), fixed(xyz, 16));
                for (int i = 0; i < 256; i++) {
                    profile.linear[c][i] = (float) curve(ByteBuffer.wrap(curve), i / 255.0);
                    differs |= Math.abs(Srgb.encodeExactly(profile.linear[c][i]) - i) > 1;
                }
            }
        } catch (IndexOutOfBoundsException _) {
            return Optional.empty();
        }
        profile.toSrgb.mulLocal(new Matrix3f().set(SRGB).invert());
        return differs || !profile.toSrgb.equals(new Matrix3f(), SAME)
                ? Optional.of(profile)
                : Optional.empty();
    }

    /** Colours that sRGB lacks are clipped. */
    void toSrgb(int[] argb) {
        int[] bytes = new int[STEPS + 1];
        for (int i = 0; i <= STEPS; i++) {
            bytes[i] = Srgb.encodeExactly((double) i / STEPS);
        }
        var colour = new Vector3f();
        for (int i = 0; i < argb.length; i++) {
            int pixel = argb[i];
            colour.set(
                            linear[0][pixel >> 16 & 255],
                            linear[1][pixel >> 8 & 255],
                            linear[2][pixel & 255])
                    .mul(toSrgb);
            argb[i] =
                    (pixel & 0xFF000000)
                            | bytes[step(colour.x)] << 16
                            | bytes[step(colour.y)] << 8
                            | bytes[step(colour.z)];
        }
    }

    private static int step(float light) {
        return Math.clamp(Math.round(light * STEPS), 0, STEPS);
    }

    /** A curve is one of five formulas, a plain exponent, or a table. */
    private static double curve(ByteBuffer tag, double x) {
        if (tag.getInt(0) == PARAMETRIC) {
            int kind = tag.getChar(8);
            double base = kind == 0 ? x : Math.max(0, fixed(tag, 16) * x + fixed(tag, 20));
            double power = Math.pow(base, fixed(tag, 12));
            if (kind < 3) {
                return power + (kind == 2 ? fixed(tag, 24) : 0);
            }
            return x >= fixed(tag, 28)
                    ? power + (kind == 4 ? fixed(tag, 32) : 0)
                    : fixed(tag, 24) * x + (kind == 4 ? fixed(tag, 36) : 0);
        }
        int count = tag.getInt(8);
        if (count < 2) {
            return count == 0 ? x : Math.pow(x, tag.getChar(12) / 256.0);
        }
        double at = x * (count - 1);
        int below = Math.min((int) at, count - 2);
        int low = tag.getChar(12 + 2 * below);
        return (low + (at - below) * (tag.getChar(14 + 2 * below) - low)) / 65_535;
    }

    private static float fixed(ByteBuffer tag, int at) {
        return tag.getInt(at) / 65_536f;
    }
}
