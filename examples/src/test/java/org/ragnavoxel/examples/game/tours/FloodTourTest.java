package org.ragnavoxel.examples.game.tours;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.joml.Vector3d;
import org.joml.Vector3i;
import org.junit.jupiter.api.Test;
import org.ragnavoxel.examples.valley.Materials;
import org.ragnavoxel.liquid.LiquidFlow;
import org.ragnavoxel.terrain.HeightBand;
import org.ragnavoxel.terrain.Landscape;
import org.ragnavoxel.voxel.Palette;
import org.ragnavoxel.voxel.Region;
import org.ragnavoxel.voxel.VolumeBuilder;
import org.ragnavoxel.voxel.primitives.Primitive;
import org.ragnavoxel.voxel.primitives.PrimitiveSet;
import org.ragnavoxel.voxel.primitives.Priority;
import org.ragnavoxel.world.Author;
import org.ragnavoxel.world.Edit;

/** Plays the flood on a beach that streams in next to no time, and draws none of it. */
class FloodTourTest {
    private static final int WATER = Materials.PALETTE.idOf("water");

    /** Land 2 m high, a step down to 1 m at a Z of -6, and a sea 1 m deep from 8 on. */
    private static final class Beach implements Landscape {
        private static final PrimitiveSet LAND =
                PrimitiveSet.builder().add(slab(8, 1)).add(slab(-6, 2)).build();

        @Override
        public Palette palette() {
            return Materials.PALETTE;
        }

        @Override
        public void generate(VolumeBuilder out) {
            LAND.rasterise(out.fillBelow(0, WATER).fillBelow(-1, palette().idOf("sand")));
        }

        @Override
        public HeightBand columnBand(Region columns) {
            return new HeightBand(-1.5, 0.5).including(LAND, columns);
        }

        @Override
        public double heightAt(double x, double z) {
            return z < -6 ? 2 : z < 8 ? 1 : -1;
        }

        @Override
        public double topAt(double x, double z) {
            return Math.max(heightAt(x, z), 0);
        }

        @Override
        public Vector3d spawn() {
            return new Vector3d(0, 3, 0);
        }

        private static Primitive slab(double toZ, double height) {
            return Primitive.box(
                            new Vector3d(0, height - 2, toZ - 16),
                            new Vector3d(32, 4, 32),
                            Materials.PALETTE.idOf("sand"))
                    .withPriority(Priority.ALWAYS);
        }
    }

    /** {@code -Dragna.floodSteps=9000} plays it until the water is still. */
    @Test
    void losesNoWaterAndReportsWhatIsTakenBehindTheLedgersBack() {
        int steps = Integer.getInteger("ragna.floodSteps", 960);
        try (var game = Glade.open(new Beach())) {
            var tour = new FloodTour(game);
            assertTrue(game.awaitSettled() && tour.begin());
            for (int step = 1; step <= steps && !tour.endsWith(step); step++) {
                tour.steer(step);
                assertTrue(game.step(Tour.STEP_SECONDS) && game.awaitSettled());
                tour.observe(step);
            }
            assertEquals(0, valueOf("liquidLost", tour));
            LiquidFlow flow = game.world().resource(LiquidFlow.class);
            assertEquals(WATER, game.streamer().voxelAt(0, -16, 0), "The sea is in the pit");
            assertTrue(flow.sample(new Vector3d(0, 8.25, -9)).isEmpty(), "The tank has sunk");

            // An edit that passes for the liquids' own is in no account.
            var hole =
                    new Edit.FillBox(
                            new Vector3i(0, -10, 4000), new Vector3i(10, 0, 4010), Palette.AIR);
            game.streamer()
                    .submit(new Edit(hole, LiquidFlow.CAUSE, new Author(Long.MIN_VALUE + WATER)))
                    .join();
            assertTrue(game.awaitSettled() && game.step(Tour.STEP_SECONDS) && game.awaitSettled());
            assertEquals(1000, valueOf("liquidLost", tour));
        }
    }

    private static double valueOf(String field, Tour tour) {
        var report = new Report();
        tour.addTo(report);
        Matcher value = Pattern.compile('"' + field + "\": ([\\d.]+)").matcher(report.toString());
        assertTrue(value.find(), report::toString);
        return Double.parseDouble(value.group(1));
    }
}
