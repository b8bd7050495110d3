package org.ragnavoxel.input.internal;

import java.util.Arrays;

/** What happened over some time: a frame, a fixed step, or the wait for one. */
final class Tally {
    final int[] presses = new int[Controls.ALL.size()];
    final int[] releases = new int[presses.length];
    final StringBuilder text = new StringBuilder();
    double dx;
    double dy;
    double scroll;

    void clear() {
        Arrays.fill(presses, 0);
        Arrays.fill(releases, 0);
        clearAmounts();
    }

    void add(Tally other) {
        for (int code = 0; code < presses.length; code++) {
            presses[code] += other.presses[code];
            releases[code] += other.releases[code];
        }
        addAmounts(other);
    }

    void takeOneOfEach(Tally other) {
        for (int code = 0; code < presses.length; code++) {
            presses[code] = Math.min(other.presses[code], 1);
            releases[code] = Math.min(other.releases[code], 1);
            other.presses[code] -= presses[code];
            other.releases[code] -= releases[code];
        }
        clearAmounts();
        addAmounts(other);
        other.clearAmounts();
    }

    private void addAmounts(Tally other) {
        text.append(other.text);
        dx += other.dx;
        dy += other.dy;
        scroll += other.scroll;
    }

    private void clearAmounts() {
        text.setLength(0);
        dx = dy = scroll = 0;
    }
}
