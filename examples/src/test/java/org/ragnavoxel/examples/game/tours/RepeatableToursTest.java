package org.ragnavoxel.examples.game.tours;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.OutputStream;
import java.io.PrintStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import org.joml.Vector3dc;
import org.junit.jupiter.api.Test;
import org.ragnavoxel.core.random.Hash;
import org.ragnavoxel.examples.game.play.Sandbox;
import org.ragnavoxel.objects.Transform;
import org.ragnavoxel.physics.Debris;
import org.ragnavoxel.voxel.Units;

/**
 * Plays tours on terrain that streams in next to no time. Those that use no rigid body have their
 * results pinned; PhysX may round differently between processors, so the others run twice.
 */
class RepeatableToursTest {
    /** The first steps of a tour. */
    private record Opening(Tour tour, int steps) implements Tour {
        @Override
        public boolean begin() {
            return tour.begin();
        }

        @Override
        public boolean readsTerrain(int step) {
            return tour.readsTerrain(step);
        }

        @Override
        public void steer(int step) {
            tour.steer(step);
        }
    }

    private record Result(String camera, long voxels, List<String> pieces) {}

    @Test
    void theFlightEndsWhereItAlwaysHas() {
        assertEquals(
                "(8.000, 7.000, -575.333) from -513",
                play(TourName.FLIGHT, 700, game -> place(game) + " " + origin(game)));
    }

    @Test
    void theDigTourLeavesTheSameHoles() {
        assertEquals(
                "(0.000, 6.500, 15.000) -1812801051570065115",
                play(TourName.DIG, 78, game -> place(game) + " " + voxelsAround(game)));
    }

    @Test
    void theDemolitionFellsItsTreeTheSameWayEachTime() {
        Function<Sandbox, Result> result =
                game -> new Result(place(game), voxelsAround(game), pieces(game));
        Result first = play(TourName.DEMOLISH, 230, result);
        assertEquals(1, first.pieces().size());
        assertEquals(first, play(TourName.DEMOLISH, 230, result));
    }

    private static <T> T play(TourName name, int steps, Function<Sandbox, T> result) {
        try (var game = Glade.open()) {
            var script = new Script(name, 0, null, false, 60, false);
            Tour tour = name.create(game, script, new PrintStream(OutputStream.nullOutputStream()));
            new Director(game, new Recorder(game, false))
                    .play(new Opening(tour, steps), 0, false, 60);
            assertTrue(game.awaitSettled());
            return result.apply(game);
        }
    }

    private static String place(Sandbox game) {
        Vector3dc at = game.camera().position();
        return String.format(Locale.ROOT, "(%.3f, %.3f, %.3f)", at.x(), at.y(), at.z());
    }

    private static String origin(Sandbox game) {
        return "from " + game.renderer().origin().z();
    }

    /** Returns a digest of every fifth voxel along each axis, near the ground around the camera. */
    private static long voxelsAround(Sandbox game) {
        Vector3dc at = game.camera().position();
        long digest = 0;
        for (int x = Units.voxelAt(at.x() - 12); x < Units.voxelAt(at.x() + 12); x += 5) {
            for (int z = Units.voxelAt(at.z() - 12); z < Units.voxelAt(at.z() + 12); z += 5) {
                for (int y = Units.voxelAt(Glade.GROUND - 1);
                        y < Units.voxelAt(Glade.GROUND + 2);
                        y += 5) {
                    digest = Hash.mix(digest + game.streamer().voxelAt(x, y, z));
                }
            }
        }
        return digest;
    }

    private static List<String> pieces(Sandbox game) {
        List<String> pieces = new ArrayList<>();
        game.world()
                .query(Debris.class, Transform.class)
                .forEach((piece, at) -> pieces.add(piece.voxels() + " " + at));
        pieces.sort(null);
        return pieces;
    }
}
