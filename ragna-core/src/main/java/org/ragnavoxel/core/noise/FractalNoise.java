package org.ragnavoxel.core.noise;

import java.util.Arrays;
import org.ragnavoxel.core.random.Hash;

/**
 * A sum of octaves of simplex noise, each finer and fainter than the last and with a seed of its
 * own, scaled to stay within [−1, 1]. It is immutable, so any thread may call.
 */
public final class FractalNoise implements Noise {
    private static final int MAX_OCTAVES = 32;

    private final Simplex[] octaves;
    private final double[] frequencies;
    private final float[] weights;
    private final boolean ridged;

    private FractalNoise(Builder settings) {
        octaves = new Simplex[settings.octaves];
        frequencies = new double[settings.octaves];
        weights = new float[settings.octaves];
        ridged = settings.ridged;
        double total = 0;
        for (int i = 0; i < octaves.length; i++) {
            total += StrictMath.pow(settings.gain, i);
        }
        for (int i = 0; i < octaves.length; i++) {
            octaves[i] = new Simplex(Hash.mix(settings.seed) + i);
            frequencies[i] = StrictMath.pow(settings.lacunarity, i) / settings.wavelength;
            weights[i] = (float) (StrictMath.pow(settings.gain, i) / total);
            if (Double.isInfinite(total) || Double.isInfinite(frequencies[i])) {
                throw new IllegalArgumentException(
                        "%d octaves overflow with gain %s, lacunarity %s and wavelength %s"
                                .formatted(
                                        octaves.length,
                                        settings.gain,
                                        settings.lacunarity,
                                        settings.wavelength));
            }
        }
    }

    /**
     * {@return the default settings for a seed}
     *
     * @param seed any value
     */
    public static Builder builder(long seed) {
        return new Builder(seed);
    }

    @Override
    public float at(double x, double y) {
        float sum = 0;
        for (int i = 0; i < octaves.length; i++) {
            double f = frequencies[i];
            sum += weights[i] * shape(octaves[i].at(x * f, y * f));
        }
        return limit(sum);
    }

    @Override
    public float at(double x, double y, double z) {
        float sum = 0;
        for (int i = 0; i < octaves.length; i++) {
            double f = frequencies[i];
            sum += weights[i] * shape(octaves[i].at(x * f, y * f, z * f));
        }
        return limit(sum);
    }

    @Override
    public void fill(double[] x, double[] y, float[] out, int count) {
        Batches.check(x, y, y, out, count);
        sum((i, values) -> octaves[i].fillScaled(frequencies[i], x, y, values, count), out, count);
    }

    @Override
    public void fill(double[] x, double[] y, double[] z, float[] out, int count) {
        Batches.check(x, y, z, out, count);
        sum(
                (i, values) -> octaves[i].fillScaled(frequencies[i], x, y, z, values, count),
                out,
                count);
    }

    private void sum(Octave octave, float[] out, int count) {
        float[] values = new float[count];
        Arrays.fill(out, 0, count, 0);
        for (int number = 0; number < octaves.length; number++) {
            octave.fill(number, values);
            float weight = weights[number];
            for (int i = 0; i < count; i++) {
                out[i] += weight * shape(values[i]);
            }
        }
        for (int i = 0; i < count; i++) {
            out[i] = limit(out[i]);
        }
    }

    private float shape(float value) {
        return ridged ? 1 - 2 * Math.abs(value) : value;
    }

    /** The rounded weights can add up to a little over one. */
    private static float limit(float sum) {
        return Math.min(sum, 1f);
    }

    private interface Octave {
        void fill(int number, float[] values);
    }

    /** The settings of a fractal noise, for one thread at a time. */
    public static final class Builder {
        private final long seed;
        private int octaves = 4;
        private double wavelength = 1;
        private double lacunarity = 2;
        private double gain = 0.5;
        private boolean ridged;

        private Builder(long seed) {
            this.seed = seed;
        }

        /**
         * {@return these settings}
         *
         * @param count the number of octaves, from 1 to 32; 4 by default
         */
        public Builder octaves(int count) {
            if (count < 1 || count > MAX_OCTAVES) {
                throw new IllegalArgumentException(
                        "octaves must be from 1 to " + MAX_OCTAVES + ", not " + count);
            }
            octaves = count;
            return this;
        }

        /**
         * {@return these settings}
         *
         * @param length what the first octave's coordinates are divided by; 1 by default
         */
        public Builder wavelength(double length) {
            wavelength = positive("wavelength", length);
            return this;
        }

        /**
         * {@return these settings}
         *
         * @param factor each octave's frequency over that of the one before; 2 by default
         */
        public Builder lacunarity(double factor) {
            lacunarity = positive("lacunarity", factor);
            return this;
        }

        /**
         * {@return these settings}
         *
         * @param factor each octave's amplitude over that of the one before; 0.5 by default
         */
        public Builder gain(double factor) {
            gain = positive("gain", factor);
            return this;
        }

        /** {@return these settings, with each octave folded into sharp crests where it is zero} */
        public Builder ridged() {
            ridged = true;
            return this;
        }

        /** {@return the noise} */
        public FractalNoise build() {
            return new FractalNoise(this);
        }

        private static double positive(String name, double value) {
            if (!(value > 0 && Double.isFinite(value))) {
                throw new IllegalArgumentException(
                        name + " must be positive and finite, not " + value);
            }
            return value;
        }
    }
}
