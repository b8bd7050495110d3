package org.ragnavoxel.vulkan.internal.fit;

import java.util.Arrays;
import org.ragnavoxel.render.Quality;

/**
 * Corrects a preset by the GPU's time for real frames, round by round, until it holds still. The
 * aim is 60 frames a second. A GPU with time to spare lowers its clock and so looks slower than it
 * is, which is why only a frame that is nearly late counts against the preset.
 */
final class Calibration {
    /**
     * What a frame took.
     *
     * @param drawnPixels how many pixels of the world it had
     * @param fullPixels how many it would have had without the preset's limit
     * @param scalable whether the render scale is the preset's to choose
     */
    record Frame(double gpuMs, long drawnPixels, long fullPixels, boolean scalable) {}

    static final int ROUND_FRAMES = 180;

    /** On a slow device a round ends after this much of its time, with fewer frames. */
    private static final double ROUND_MS = 2000;

    private static final int LEAST_ROUND_FRAMES = 5;

    /** The first frames after a change were drawn before it, or had images to clear. */
    private static final int WARM_UP_FRAMES = 3;

    private static final int QUIET_ROUNDS = 2;

    /** After this many changes the preset only falls, so the search ends. */
    private static final int MOST_RISES = 6;

    /**
     * A confirmed preset is searched anew after this many rounds in a row have asked for another.
     * It may have been measured in a menu, on a battery or beside another game.
     */
    private static final int DOUBTING_ROUNDS = 15;

    private static final double SLOW_MS = 15;
    private static final double TARGET_MS = 12.5;
    private static final double FAST_MS = 9;

    // Cautious guesses of what the next quality up costs and the next one down saves.
    private static final double COST_OF_RISE = 2.5;
    private static final double GAIN_OF_FALL = 1.5;

    /** Rather than draw fewer pixels than this at medium quality, it goes to low. */
    private static final long ENOUGH_FOR_MEDIUM = 1280 * 720;

    /** A picture that has grown by this factor since it was measured is measured again. */
    private static final double GROWTH = 1.25;

    private final double[] samples = new double[ROUND_FRAMES];
    private final Quality lowest;
    private Quality highest;
    private Preset preset;
    private long roundPixels;
    private int count;
    private double spentMs;
    private int doubtingRounds;
    private int quietRounds;
    private int changes;

    /** The quality stays from {@code lowest} to {@code highest}. */
    Calibration(Preset start, Quality lowest, Quality highest) {
        preset = start;
        this.lowest = lowest;
        this.highest = highest;
    }

    Preset preset() {
        return preset;
    }

    /** Returns whether the preset has yet to be confirmed for frames of a size. */
    boolean isSearching(long fullPixels) {
        return fullPixels > GROWTH * preset.measuredPixels();
    }

    /** Takes a frame that was drawn with the preset, and returns whether that changed it. */
    boolean add(Frame frame) {
        if (frame.drawnPixels() != roundPixels) {
            roundPixels = frame.drawnPixels();
            beginRound();
        }
        if (count++ < 0) {
            return false;
        }
        samples[count - 1] = frame.gpuMs();
        spentMs += frame.gpuMs();
        if (count < ROUND_FRAMES && (count < LEAST_ROUND_FRAMES || spentMs < ROUND_MS)) {
            return false;
        }
        Arrays.sort(samples, 0, count);
        Preset next = corrected(frame, samples[count / 2]);
        boolean confirmed = !isSearching(frame.fullPixels());
        doubtingRounds = confirmed && !next.equals(preset) ? doubtingRounds + 1 : 0;
        beginRound();
        if (confirmed) {
            if (doubtingRounds < DOUBTING_ROUNDS) {
                return false;
            }
            next = new Preset(next.quality(), next.pixelLimit(), 0);
        }
        if (next.quality().compareTo(preset.quality()) < 0) {
            highest = next.quality();
        }
        if (!next.equals(preset)) {
            changes++;
            quietRounds = 0;
        } else if (++quietRounds == QUIET_ROUNDS) {
            next = new Preset(preset.quality(), preset.pixelLimit(), frame.fullPixels());
            changes = 0;
            quietRounds = 0;
        } else {
            return false;
        }
        preset = next;
        return true;
    }

    private void beginRound() {
        count = -WARM_UP_FRAMES;
        spentMs = 0;
    }

    private Preset corrected(Frame frame, double ms) {
        Quality quality = preset.quality();
        double affordable = frame.drawnPixels() * TARGET_MS / ms;
        double limit = (double) preset.pixelLimit();
        boolean limited = frame.scalable() && preset.pixelLimit() < frame.fullPixels();
        boolean cramped = ms > SLOW_MS || (limited && ms >= FAST_MS);
        if (cramped && affordable < enough(quality, frame) && quality.compareTo(lowest) > 0) {
            return with(next(quality, -1), affordable * GAIN_OF_FALL);
        }
        if (ms > SLOW_MS) {
            return frame.scalable() ? with(quality, Math.min(affordable, limit)) : preset;
        }
        if (changes >= MOST_RISES) {
            return preset;
        }
        if (quality.compareTo(highest) < 0
                && affordable / COST_OF_RISE >= enough(next(quality, 1), frame)) {
            return with(next(quality, 1), affordable / COST_OF_RISE);
        }
        return limited && ms < FAST_MS ? with(quality, Math.max(affordable, limit)) : preset;
    }

    /** Returns the fewest pixels at which a quality is worth having. */
    private static long enough(Quality quality, Frame frame) {
        return quality == Quality.MEDIUM && frame.scalable()
                ? Math.min(frame.fullPixels(), ENOUGH_FOR_MEDIUM)
                : frame.fullPixels();
    }

    private Preset with(Quality quality, double pixels) {
        return new Preset(
                quality, Math.max(Preset.LEAST_PIXELS, (long) pixels), preset.measuredPixels());
    }

    @SuppressWarnings("EnumOrdinal") // The qualities are declared in order.
    private static Quality next(Quality quality, int step) {
        return Quality.values()[quality.ordinal() + step];
    }
}
