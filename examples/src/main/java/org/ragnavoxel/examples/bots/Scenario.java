package org.ragnavoxel.examples.bots;

import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.ragnavoxel.terrain.ReferenceWorld;

/**
 * Who plays where and when. The server and the bots each work it out from the seed. Bots roam in
 * groups, each around a point that moves on over dry land. Immutable.
 */
final class Scenario {
    static final int GROUP_SIZE = 8;

    private static final double SPREAD_METRES = 100_000;

    /** A group goes this far, and then back beside its track. */
    private static final double TRACK_METRES = 256;

    private static final double SAMPLE_METRES = 24;
    private static final double DRY_METRES = 6;

    private record Track(Vector3dc start, Vector3dc direction) {}

    final int players;
    final long seed;
    final Pace pace;
    final ReferenceWorld land;

    private final List<Track> tracks = new ArrayList<>();

    Scenario(int players, long seed, Pace pace) {
        this.pace = pace;
        this.players = players;
        this.seed = seed;
        land = new ReferenceWorld(seed);
        var random = new SplittableRandom(seed);
        while (tracks.size() <= Math.ceilDiv(players, GROUP_SIZE)) {
            var track =
                    new Track(
                            new Vector3d(random.nextDouble() - 0.5, 0, random.nextDouble() - 0.5)
                                    .mul(SPREAD_METRES),
                            new Vector3d(1, 0, 0).rotateY(random.nextDouble(Math.TAU)));
            if (isDry(track)) {
                tracks.add(track);
            }
        }
    }

    static String nameOf(int bot) {
        return "Bot " + bot;
    }

    static int botOf(String name) {
        return Integer.parseInt(name.substring("Bot ".length()));
    }

    /** Returns whether a bot walks far from all others, and does nothing else. At most one does. */
    boolean isLoneWalker(int bot) {
        return bot == 2 && players >= 4;
    }

    boolean joinsLate(int bot) {
        return bot % 4 == 3;
    }

    /** Returns the share of the play after which a late one joins: from a quarter to three. */
    double joinShare(int bot) {
        return 0.25 + 0.5 * (bot - 3) / players;
    }

    int groupOf(int bot) {
        return isLoneWalker(bot) ? tracks.size() - 1 : bot / GROUP_SIZE;
    }

    /** Returns a point on the ground near a bot's group, some seconds into the play. */
    Vector3d placeOf(int bot, double seconds, SplittableRandom random) {
        double gone = seconds * pace.driftMetresPerSecond;
        double within = gone % (2 * TRACK_METRES);
        Track track = tracks.get(groupOf(bot));
        double aside = Math.max(0, gone - TRACK_METRES) / 4;
        var place =
                new Vector3d(track.start)
                        .fma(Math.min(within, 2 * TRACK_METRES - within), track.direction)
                        .add(aside * track.direction.z(), 0, -aside * track.direction.x())
                        .add(
                                random.nextDouble(-pace.roamingMetres, pace.roamingMetres),
                                0,
                                random.nextDouble(-pace.roamingMetres, pace.roamingMetres));
        place.y = Math.max(0, land.heightAt(place.x, place.z));
        return place;
    }

    private boolean isDry(Track track) {
        for (double along = -SAMPLE_METRES; along < TRACK_METRES; along += SAMPLE_METRES) {
            Vector3d at = new Vector3d(track.start).fma(along, track.direction);
            if (land.heightAt(at.x, at.z) < DRY_METRES) {
                return false;
            }
        }
        return true;
    }
}
