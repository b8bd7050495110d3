package org.ragnavoxel.examples.bots;

import java.util.Map;
import java.util.TreeMap;
import org.ragnavoxel.examples.game.tours.Report;
import org.ragnavoxel.examples.game.tours.Series;

/** What the bots have done and met. Any thread may call it. */
final class Tally {
    private final Series joinSeconds = new Series();
    private final Map<String, Integer> troubles = new TreeMap<>();
    private int digs;
    private int blasts;
    private int refusals;
    private int disconnects;
    private long corrections;
    private double metres;
    private double seconds;

    synchronized void joined(double afterSeconds) {
        joinSeconds.add(afterSeconds);
    }

    synchronized void dug() {
        digs++;
    }

    synchronized void blasted() {
        blasts++;
    }

    synchronized void refused(Object why) {
        refusals++;
        troubles.merge("Refused: " + why, 1, Integer::sum);
    }

    synchronized void disconnected(Object why) {
        disconnects++;
        troubles.merge("Disconnected: " + why, 1, Integer::sum);
    }

    synchronized void walked(double moreMetres, double moreSeconds, long moreCorrections) {
        metres += moreMetres;
        seconds += moreSeconds;
        corrections += moreCorrections;
    }

    /** Returns how often each refusal and each cause of a disconnect has come. */
    synchronized Map<String, Integer> troubles() {
        return new TreeMap<>(troubles);
    }

    synchronized void addTo(Report report) {
        report.put("digs", digs)
                .put("blasts", blasts)
                .put("refusals", refusals)
                .put("disconnects", disconnects)
                .put("joinSeconds", joinSeconds)
                .put("metresPerSecond", metres / seconds)
                .put("correctionsPerMinute", 60 * corrections / seconds);
    }
}
