package org.ragnavoxel.examples.game.art;

import java.util.function.DoubleUnaryOperator;
import org.ragnavoxel.audio.Sound;
import org.ragnavoxel.core.random.Pcg32;

/** Mixes tones and filtered noise into a sound. Times are in seconds. */
final class Synth {
    private static final int RATE = 22_050;
    private static final double ATTACK_SECONDS = 0.003;

    private final float[] samples;
    private final Pcg32 random = new Pcg32(1);

    Synth(double seconds) {
        samples = new float[(int) (seconds * RATE)];
    }

    /** Returns the loudness of something struck at a moment, which then dies away. */
    static DoubleUnaryOperator strike(double at, double decay, double level) {
        return time -> {
            double since = time - at;
            return since < 0 || since > 8 * decay
                    ? 0
                    : level * Math.min(since / ATTACK_SECONDS, 1) * Math.exp(-since / decay);
        };
    }

    /** Returns a loudness that rises and falls once. */
    static DoubleUnaryOperator swell(double from, double to, double level) {
        return time ->
                time < from || time > to
                        ? 0
                        : level * Math.sin(Math.PI * (time - from) / (to - from));
    }

    Synth tone(DoubleUnaryOperator hertz, DoubleUnaryOperator loudness) {
        double phase = 0;
        for (int i = 0; i < samples.length; i++) {
            double time = (double) i / RATE;
            double level = loudness.applyAsDouble(time);
            if (level != 0) {
                phase += 2 * Math.PI * hertz.applyAsDouble(time) / RATE;
                samples[i] += (float) (level * Math.sin(phase));
            }
        }
        return this;
    }

    Synth bell(double at, double hertz) {
        return tone(_ -> hertz, strike(at, 0.5, 1)).tone(_ -> 2.76 * hertz, strike(at, 0.15, 0.25));
    }

    /** Adds noise with little above a frequency, about as loud whatever that is. */
    Synth noise(DoubleUnaryOperator hertz, DoubleUnaryOperator loudness) {
        double once = 0;
        double twice = 0;
        for (int i = 0; i < samples.length; i++) {
            double time = (double) i / RATE;
            double share = Math.min(2 * Math.PI * hertz.applyAsDouble(time) / RATE, 0.9);
            once += share * (random.nextDouble(-1, 1) - once);
            twice += share * (once - twice);
            samples[i] += (float) (loudness.applyAsDouble(time) * twice / Math.sqrt(share));
        }
        return this;
    }

    /** Returns the mix with its end faded out, so that it does not click. */
    Sound once() {
        int fade = samples.length / 8;
        for (int i = 0; i < fade; i++) {
            samples[samples.length - 1 - i] *= (float) i / fade;
        }
        return normalised(samples.length);
    }

    /** Returns the mix with its last half second blended into its start, so that it repeats. */
    Sound loop() {
        int overlap = RATE / 2;
        int length = samples.length - overlap;
        for (int i = 0; i < overlap; i++) {
            float share = (float) i / overlap;
            samples[i] = share * samples[i] + (1 - share) * samples[length + i];
        }
        return normalised(length);
    }

    private Sound normalised(int length) {
        float peak = Float.MIN_NORMAL;
        for (float sample : samples) {
            peak = Math.max(peak, Math.abs(sample));
        }
        float[] out = new float[length];
        for (int i = 0; i < length; i++) {
            out[i] = 0.9f * samples[i] / peak;
        }
        return Sound.mono(out, RATE);
    }
}
