package org.ragnavoxel.examples.game.tours;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.OutputStream;
import java.io.PrintStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.junit.jupiter.api.Test;
import org.ragnavoxel.app.ApplicationSettings;
import org.ragnavoxel.core.random.Hash;
import org.ragnavoxel.examples.game.play.Legs;
import org.ragnavoxel.examples.game.play.Sandbox;
import org.ragnavoxel.examples.valley.Materials;
import org.ragnavoxel.objects.Transform;
import org.ragnavoxel.physics.Debris;
import org.ragnavoxel.render.Quality;
import org.ragnavoxel.terrain.HeightBand;
import org.ragnavoxel.terrain.Landscape;
import org.ragnavoxel.voxel.Palette;
import org.ragnavoxel.voxel.Region;
import org.ragnavoxel.voxel.Units;
import org.ragnavoxel.voxel.VolumeBuilder;
import org.ragnavoxel.voxel.chunks.ChunkStore;
import org.ragnavoxel.voxel.primitives.Primitive;
import org.ragnavoxel.voxel.primitives.PrimitiveSet;

/**
 * Plays tours on terrain that streams in next to no time. Those that use no rigid body have their
 * results pinned; PhysX may round differently between processors, so the others run twice.
 */
class RepeatableToursTest {
    private static final double GROUND = 4;

    /** Level turf with one bare trunk, where the demolition looks for a tree first. */
    private static final class Glade implements Landscape {
        private static final Vector3dc FOOT = new Vector3d(21, GROUND, 8);

        private final PrimitiveSet trunk =
                PrimitiveSet.of(
                        Primitive.capsule(
                                FOOT,
                                FOOT.add(0, 6, 0, new Vector3d()),
                                0.3,
                                palette().idOf("bark")));

        @Override
        public Palette palette() {
            return Materials.PALETTE;
        }

        @Override
        public void generate(VolumeBuilder out) {
            trunk.rasterise(out.fillBelow(GROUND, palette().idOf("turf")));
        }

        @Override
        public HeightBand columnBand(Region columns) {
            return new HeightBand(GROUND - 0.5, GROUND + 0.5).including(trunk, columns);
        }

        @Override
        public double heightAt(double x, double z) {
            return GROUND;
        }

        @Override
        public double topAt(double x, double z) {
            return FOOT.distance(x, GROUND, z) < 1 ? GROUND + 14 : GROUND;
        }

        @Override
        public Vector3d spawn() {
            return new Vector3d(8, GROUND + Legs.EYE_METRES, 8);
        }
    }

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
        var terrain = new Glade();
        var settings =
                ApplicationSettings.builder()
                        .headless(true)
                        .size(16, 9)
                        .quality(Quality.LOW)
                        .build();
        var setup = new Sandbox.Setup(settings, terrain, ChunkStore.inMemory(), terrain::spawn);
        try (var game = new Sandbox(setup)) {
            game.start();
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
                for (int y = Units.voxelAt(GROUND - 1); y < Units.voxelAt(GROUND + 2); y += 5) {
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
