package org.ragnavoxel.examples.game.tours;

import java.util.concurrent.CompletableFuture;
import org.joml.Vector3d;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.examples.game.play.Sandbox;
import org.ragnavoxel.liquid.LiquidFlow;
import org.ragnavoxel.voxel.Palette;
import org.ragnavoxel.voxel.primitives.Primitive;
import org.ragnavoxel.voxel.primitives.PrimitiveSet;
import org.ragnavoxel.voxel.primitives.Priority;

/**
 * Digs a channel from a pit on the nearest beach to the sea, and then blasts a raised tank of 100
 * m³ behind the pit. It ends when the water is still.
 */
final class FloodTour implements Tour {
    private static final int MOST_STEPS = 9000;
    private static final int STEPS_A_DIG = 6;
    private static final int BLAST_STEP = 780;
    private static final double DIG_METRES = 0.75;

    // The tank: how far its middle is from the pit, the height of its floor, and its wall.
    private static final double TANK_OUT = -9;
    private static final double TANK_FLOOR = 4.5;
    private static final double WALL = 0.375;

    private final Sandbox game;
    private final LiquidFlow flow;
    private final Pilot pilot;
    private final Shore shore;
    private final int water;
    private @Nullable LiquidTally tally;
    private double stillSeconds = Double.NaN;
    private int mostTiles;

    FloodTour(Sandbox game) {
        this.game = game;
        flow = game.world().resource(LiquidFlow.class);
        // It starts now, or the blast would wait for PhysX to load. The channel is not to cave in.
        game.physics().configure(game.physics().config().withFracture(false));
        pilot = new Pilot(game.camera(), game.player().fly(), game.input().sink());
        shore = Shore.near(game.terrain(), game.camera().position());
        water = game.streamer().palette().idOf("water");
        Vector3d ahead = shore.at(3, 0, 0);
        game.camera().setPosition(shore.at(8, 6.5, 10)).lookAt(ahead.x, ahead.y, ahead.z);
    }

    @Override
    public int steps() {
        return MOST_STEPS;
    }

    @Override
    public boolean begin() {
        int stone = game.streamer().palette().idOf("sandstone");
        CompletableFuture<?> built =
                game.streamer()
                        .stamp(
                                PrimitiveSet.builder()
                                        .add(tank(0, TANK_FLOOR + 4.25, 5 + 2 * WALL, stone))
                                        .add(tank(TANK_FLOOR, TANK_FLOOR + 5, 5, Palette.AIR))
                                        .add(tank(TANK_FLOOR, TANK_FLOOR + 4, 5, water))
                                        .add(
                                                carving(
                                                        Primitive.ellipsoid(
                                                                shore.at(0, 1, 0),
                                                                shore.size(3.5, 3, 4),
                                                                Palette.AIR)))
                                        .build());
        do {
            if (!game.step(STEP_SECONDS) || !game.awaitSettled()) {
                return false;
            }
        } while (!built.isDone() || !flow.isStill());
        built.join();
        tally = new LiquidTally(game.streamer(), flow, water);
        return true;
    }

    @Override
    public boolean readsTerrain(int step) {
        return true;
    }

    @Override
    public void steer(int step) {
        int dig = step / STEPS_A_DIG;
        double out = 2 + dig * DIG_METRES;
        if (step % STEPS_A_DIG == 0 && out < Shore.SEA_METRES + 2) {
            Vector3d at = shore.at(out, 0.6, 0.8 * Math.sin(0.45 * out));
            Primitive scoop = Primitive.ellipsoid(at, new Vector3d(1.1, 1.4, 1.1), Palette.AIR);
            game.streamer().stamp(carving(scoop));
        }
        if (step == BLAST_STEP) {
            game.physics().configure(game.physics().config().withFracture(true));
            game.physics().blast(shore.at(TANK_OUT + 2.5 + WALL / 2, TANK_FLOOR + 0.4, 0), 0.9);
        }
        pilot.turnTo(step < BLAST_STEP - 120 ? shore.at(3, 0, 0) : shore.at(-2.5, 2.2, 0), 30);
    }

    @Override
    public void observe(int step) {
        mostTiles = Math.max(mostTiles, flow.activeTiles());
    }

    @Override
    public boolean endsWith(int step) {
        if (step > BLAST_STEP + 2 * STEPS_A_SECOND && flow.isStill()) {
            stillSeconds = step * STEP_SECONDS;
        }
        return !Double.isNaN(stillSeconds);
    }

    @Override
    public void addTo(Report report) {
        if (tally != null) {
            tally.addTo(report);
        }
        report.put("liquidTiles", mostTiles).put("stillSeconds", stillSeconds);
    }

    private Primitive tank(double from, double to, double width, int id) {
        return Primitive.box(
                        shore.at(TANK_OUT, (from + to) / 2, 0),
                        new Vector3d(width, to - from, width),
                        id)
                .withPriority(id == Palette.AIR ? Priority.CARVE : Priority.ALWAYS);
    }

    private static Primitive carving(Primitive shape) {
        return shape.withPriority(Priority.CARVE);
    }
}
