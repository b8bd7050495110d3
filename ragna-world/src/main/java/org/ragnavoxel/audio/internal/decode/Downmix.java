package org.ragnavoxel.audio.internal.decode;

import java.io.IOException;

/** Turns frames of floats into 16 bits, and mixes more than two channels down to stereo. */
public final class Downmix {
    private static final float SIDE = (float) Math.sqrt(0.5);

    /**
     * The share that the left ear gets of each speaker, in the order of a WAV's channel mask: front
     * left, right and centre, bass, back left and right, left and right of centre, back centre, and
     * side left and right.
     */
    private static final float[] LEFT = {1, 0, SIDE, 0, SIDE, 0, 1, 0, 0.5f, SIDE, 0};

    private static final float[] RIGHT = {0, 1, SIDE, 0, 0, SIDE, 0, 1, 0.5f, 0, SIDE};
    private static final int MAX_CHANNELS = 255;

    private final int channels;
    private final float[] left;
    private final float[] right;

    /** Takes each channel's speaker. One that has none of the above goes to both sides. */
    Downmix(int channels, int... speakers) throws IOException {
        if (channels < 1 || channels > MAX_CHANNELS) {
            throw new IOException("it has " + channels + " channels, and must have 1 to 255");
        }
        this.channels = channels;
        left = new float[channels];
        right = new float[channels];
        float leftSum = 0;
        float rightSum = 0;
        for (int c = 0; c < channels; c++) {
            boolean known = c < speakers.length && speakers[c] < LEFT.length;
            left[c] = known ? LEFT[speakers[c]] : 0.5f;
            right[c] = known ? RIGHT[speakers[c]] : 0.5f;
            leftSum += left[c];
            rightSum += right[c];
        }
        // So that full channels cannot clip.
        for (int c = 0; c < channels; c++) {
            left[c] /= Math.max(1, Math.max(leftSum, rightSum));
            right[c] /= Math.max(1, Math.max(leftSum, rightSum));
        }
    }

    public static short quantise(double sample) {
        return (short) Math.clamp(Math.round(sample * 32_768), Short.MIN_VALUE, Short.MAX_VALUE);
    }

    int channels() {
        return Math.min(channels, 2);
    }

    void mix(float[] from, int frames, short[] into) {
        if (channels <= 2) {
            for (int i = 0; i < frames * channels; i++) {
                into[i] = quantise(from[i]);
            }
            return;
        }
        for (int frame = 0; frame < frames; frame++) {
            float leftEar = 0;
            float rightEar = 0;
            for (int c = 0; c < channels; c++) {
                leftEar += left[c] * from[frame * channels + c];
                rightEar += right[c] * from[frame * channels + c];
            }
            into[2 * frame] = quantise(leftEar);
            into[2 * frame + 1] = quantise(rightEar);
        }
    }
}
