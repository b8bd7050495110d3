package org.ragnavoxel.net.internal.terrain;

import org.jspecify.annotations.Nullable;
import org.ragnavoxel.net.EditRules;
import org.ragnavoxel.net.internal.session.RateLimit;

/** What one player has used of the rates for edits and undos. It outlasts their connection. */
final class EditLimits {
    private static final double BURST_SECONDS = 2;

    /**
     * Edits past this are not even read, so that no rule or hook lets one player stall the tick.
     */
    private final RateLimit reading = new RateLimit(1 << 20, 2 << 20);

    private @Nullable Rates rates;
    private double nextUndo = Double.NEGATIVE_INFINITY;

    private record Rates(EditRules rules, RateLimit edits, RateLimit volume, RateLimit undos) {
        Rates(EditRules rules) {
            this(
                    rules,
                    limit(rules.editsPerSecond(), 1),
                    limit(rules.cubicMetresPerSecond(), rules.maxCubicMetres()),
                    limit(rules.undosPerSecond(), 1));
        }

        private static RateLimit limit(double rate, double least) {
            return new RateLimit(rate, rate == 0 ? 0 : Math.max(BURST_SECONDS * rate, least));
        }
    }

    boolean takeBytes(int length, double now) {
        return reading.take(length, now);
    }

    /** Both sizes are those of {@link Operations#cost}: the edit's, and that of those before it. */
    boolean takeEdit(EditRules rules, double size, double waitingSize, double now) {
        Rates current = ratesOf(rules);
        return waitingSize <= BURST_SECONDS * rules.cubicMetresPerSecond()
                && current.edits.take(1, now)
                && current.volume.take(size, now);
    }

    boolean takeUndo(EditRules rules, double now) {
        return now >= nextUndo && ratesOf(rules).undos.take(1, now);
    }

    void putOffNextUndo(double seconds, double now) {
        nextUndo = Math.max(nextUndo, now - BURST_SECONDS) + seconds;
    }

    private Rates ratesOf(EditRules rules) {
        if (rates == null || !rates.rules.equals(rules)) {
            rates = new Rates(rules);
        }
        return rates;
    }
}
