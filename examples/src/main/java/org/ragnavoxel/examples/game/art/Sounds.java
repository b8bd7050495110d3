package org.ragnavoxel.examples.game.art;

import static org.ragnavoxel.examples.game.art.Synth.strike;
import static org.ragnavoxel.examples.game.art.Synth.swell;

import org.ragnavoxel.audio.Sound;

/** Every sound of the game. Making them takes a few tenths of a second, on any thread. */
public final class Sounds {
    public final Sound step =
            new Synth(0.2)
                    .noise(_ -> 260, strike(0, 0.03, 1))
                    .noise(_ -> 2200, strike(0.02, 0.035, 0.2))
                    .once();

    public final Sound splash =
            new Synth(0.7)
                    .noise(time -> 2600 - 2800 * time, swell(0, 0.6, 0.5))
                    .tone(time -> 300 + 2400 * (time % 0.13), strike(0.02, 0.12, 0.2))
                    .once();

    public final Sound dig =
            new Synth(0.45)
                    .tone(time -> 110 - 140 * time, strike(0, 0.05, 0.7))
                    .noise(_ -> 1100, strike(0, 0.05, 1))
                    .noise(_ -> 2400, strike(0.09, 0.06, 0.35))
                    .once();

    public final Sound thud =
            new Synth(0.35)
                    .tone(time -> 130 - 200 * time, strike(0, 0.06, 1))
                    .noise(_ -> 500, strike(0, 0.03, 0.9))
                    .once();

    public final Sound spray = new Synth(0.18).noise(_ -> 3000, swell(0, 0.18, 1)).once();

    public final Sound whoosh =
            new Synth(0.4).noise(time -> 250 + 2500 * time, swell(0, 0.38, 1)).once();

    public final Sound click = new Synth(0.06).tone(_ -> 1250, strike(0, 0.009, 1)).once();

    /** A blow, and the creak of the trunk as it gives. */
    public final Sound chop =
            new Synth(1.6)
                    .tone(_ -> 310, strike(0, 0.035, 1))
                    .noise(_ -> 1800, strike(0, 0.02, 1.4))
                    .tone(
                            time -> 420 - 130 * time,
                            time ->
                                    swell(0.2, 1.5, 0.3).applyAsDouble(time)
                                            * Math.pow(1 - time * (14 + 9 * time) % 1, 4))
                    .once();

    public final Sound blast =
            new Synth(2.6)
                    .noise(time -> 90 + 3000 * Math.exp(-14 * time), strike(0, 0.3, 1.6))
                    .tone(time -> 34 + 60 * Math.exp(-9 * time), strike(0, 0.3, 0.8))
                    .noise(_ -> 70, strike(0.15, 0.7, 0.7))
                    .once();

    public final Sound shatter =
            new Synth(0.9)
                    .noise(_ -> 6000, strike(0, 0.06, 1))
                    .tone(time -> 3100 + 21_000 * (time % 0.083), strike(0.02, 0.2, 0.3))
                    .tone(time -> 5200 - 14_000 * (time % 0.061), strike(0.05, 0.18, 0.25))
                    .once();

    public final Sound splinter =
            new Synth(0.4)
                    .tone(_ -> 240, strike(0, 0.03, 0.8))
                    .noise(_ -> 2600, strike(0, 0.015, 1.3))
                    .noise(_ -> 1500, strike(0.06, 0.02, 0.9))
                    .noise(_ -> 2000, strike(0.11, 0.04, 0.5))
                    .once();

    public final Sound crumble =
            new Synth(1)
                    .tone(time -> 80 - 40 * time, strike(0, 0.1, 0.9))
                    .noise(time -> 900 - 600 * time, strike(0, 0.2, 1))
                    .noise(_ -> 1700, strike(0.12, 0.12, 0.3))
                    .once();

    public final Sound chime = bells(0.11, 659, 880, 1109, 1319);

    public final Sound fanfare = bells(0.19, 440, 554, 659, 880, 659, 880, 1109, 1319, 1760);

    public final Sound hum =
            new Synth(2.5)
                    .tone(_ -> 440, _ -> 1)
                    .tone(_ -> 441, _ -> 0.5)
                    .tone(_ -> 660, _ -> 0.4)
                    .loop();

    public final Sound wind =
            new Synth(8.5)
                    .noise(time -> 210 + 90 * gust(time), time -> 1 + 0.45 * gust(time))
                    .loop();

    public final Sound stream =
            new Synth(4.5)
                    .noise(_ -> 500, _ -> 0.7)
                    .noise(
                            time -> 2600 + 700 * Math.sin(31 * time),
                            time -> 0.5 + 0.2 * gust(9 * time))
                    .tone(
                            time -> 500 + 5000 * (time % 0.137),
                            time -> 0.06 * Math.max(gust(23 * time), 0))
                    .loop();

    public final Sound bird =
            new Synth(0.9)
                    .tone(time -> 2500 + 9000 * (time % 0.15), swell(0, 0.14, 0.6))
                    .tone(time -> 2500 + 9000 * (time % 0.15), swell(0.15, 0.29, 0.8))
                    .tone(
                            time -> 3900 - 900 * time + 350 * Math.sin(140 * time),
                            swell(0.36, 0.8, 0.7))
                    .once();

    public final Sound cricket =
            new Synth(0.8)
                    .tone(
                            _ -> 4300,
                            time -> time % 0.4 < 0.2 ? Math.max(0, Math.sin(157 * time)) : 0)
                    .once();

    private static Sound bells(double secondsApart, double... hertz) {
        var synth = new Synth(secondsApart * hertz.length + 1.8);
        for (int i = 0; i < hertz.length; i++) {
            synth.bell(i * secondsApart, hertz[i]);
        }
        return synth.once();
    }

    private static double gust(double time) {
        return 0.7 * Math.sin(time * Math.PI / 4) + 0.3 * Math.sin(time * 3 * Math.PI / 4);
    }
}
