package org.ragnavoxel.examples.game.tours;

import static org.ragnavoxel.examples.game.tours.Sites.across;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.joml.Vector3d;
import org.joml.Vector3ic;
import org.ragnavoxel.examples.game.play.Legs;
import org.ragnavoxel.examples.game.play.Sandbox;
import org.ragnavoxel.input.InputSink;
import org.ragnavoxel.input.Key;
import org.ragnavoxel.terrain.Landscape;
import org.ragnavoxel.voxel.Region;
import org.ragnavoxel.voxel.Units;
import org.ragnavoxel.voxel.VolumeBuilder;

/**
 * Runs to a point 600 m away, by the straight line that has the least water and cliff, no cave, and
 * that moves the origin. Where it gets no nearer, it jumps and tries a way round.
 */
final class WalkTour implements Tour {
    private static final double METRES = 600;
    private static final int STEPS = 7200;
    private static final int HEADINGS = 360;
    private static final double SAMPLE_METRES = 4;
    private static final double ORIGIN_MOVES_METRES = 540;
    private static final int STEPS_TO_JUDGE = 20;

    /** It heads for the line this far ahead, since only the line is known to be passable. */
    private static final double AHEAD_METRES = 3;

    private record Line(Vector3d way, double trouble) {}

    private final Sandbox game;
    private final Legs legs;
    private final InputSink input;
    private final PhysicsTally tally;
    private final boolean realtime;
    private final Vector3d start;
    private final Vector3d heading = new Vector3d();
    private final Vector3d judgedAt;
    private int originShifts;
    private int setbacks;
    private int detourSteps;

    WalkTour(Sandbox game, boolean realtime) {
        this.game = game;
        this.realtime = realtime;
        game.player().walk();
        legs = game.player().legs().orElseThrow();
        input = game.input().sink();
        tally = new PhysicsTally(game);
        start = legs.feet();
        judgedAt = new Vector3d(start);
    }

    @Override
    public int steps() {
        return STEPS;
    }

    @Override
    public boolean begin() {
        List<Line> lines = new ArrayList<>();
        for (int heading = 0; heading < HEADINGS; heading++) {
            Vector3d way =
                    new Vector3d(0, 0, -1)
                            .rotateY(game.camera().yaw() + 2 * Math.PI * heading / HEADINGS);
            lines.add(new Line(way, troubleAlong(way)));
        }
        lines.sort(Comparator.comparingDouble(Line::trouble));
        Line best =
                lines.stream()
                        .filter(line -> !crossesACave(line.way))
                        .findFirst()
                        .orElse(lines.getFirst());
        heading.set(best.way);
        game.onOriginMoved((_, _, _) -> originShifts++);
        return true;
    }

    @Override
    public void steer(int step) {
        if (!realtime) {
            tally.awaitColliders();
        }
        Vector3d feet = legs.feet();
        boolean arrived = across(feet, start) >= METRES;
        input.key(Key.W, !arrived);
        input.key(Key.LEFT_SHIFT, !arrived);
        input.key(Key.SPACE, false);
        if (step % STEPS_TO_JUDGE == 0 && !arrived) {
            judge(feet);
        }
        double along = feet.sub(start, new Vector3d()).dot(heading);
        Vector3d goal = start.fma(along + AHEAD_METRES, heading, new Vector3d());
        Vector3d way = new Vector3d(goal.x - feet.x, 0, goal.z - feet.z);
        if (detourSteps-- > 0) {
            way.rotateY((setbacks / 3 % 2 == 0 ? 0.6 : -0.6) * (1 + setbacks % 3));
        }
        if (!arrived) {
            Pilot.turn(
                    game.camera(),
                    input,
                    way.add(game.camera().position()),
                    game.player().sensitivity());
        }
    }

    @Override
    public void observe(int step) {
        tally.observe(step);
    }

    @Override
    public void addTo(Report report) {
        tally.addTo(report);
        report.put("walkedMetres", across(legs.feet(), start)).put("originShifts", originShifts);
    }

    private void judge(Vector3d feet) {
        if (across(feet, judgedAt) < 0.4 && !legs.body().isWaiting()) {
            setbacks++;
            detourSteps = 15 + 5 * Math.min(setbacks, 20);
            input.key(Key.SPACE, true);
        }
        judgedAt.set(feet);
    }

    private double troubleAlong(Vector3d way) {
        double trouble = 0;
        double before = game.terrain().heightAt(start.x, start.z);
        var at = new Vector3d();
        for (double metres = SAMPLE_METRES; metres <= METRES; metres += SAMPLE_METRES) {
            start.fma(metres, way, at);
            at.y = game.terrain().heightAt(at.x, at.z);
            // Water is slow, but a cliff may be the end of the way.
            double climb = Math.max(at.y, -1) - Math.max(before, -1);
            trouble += (at.y < 0 ? 1 : 0) + 300 * Math.max(0, climb / SAMPLE_METRES - 0.7);
            before = at.y;
        }
        Vector3ic origin = game.renderer().origin();
        return trouble
                + (at.distance(origin.x(), origin.y(), origin.z()) < ORIGIN_MOVES_METRES ? 1e6 : 0);
    }

    /**
     * The heights say nothing of a cave's mouth, so it looks at half-metre cells just under them.
     */
    private boolean crossesACave(Vector3d way) {
        Landscape terrain = game.terrain();
        for (double metres = SAMPLE_METRES; metres <= METRES; metres += 2) {
            Vector3d at = start.fma(metres, way, new Vector3d());
            int x = Units.voxelAt(at.x) >> 5;
            int y = Units.voxelAt(terrain.heightAt(at.x, at.z) - 1) >> 5;
            int z = Units.voxelAt(at.z) >> 5;
            var cells =
                    new VolumeBuilder(terrain.palette(), Region.cube(5, x & -8, y & -8, z & -8, 8));
            terrain.generate(cells);
            if (!terrain.palette().isOpaque(cells.build().get(x, y, z))) {
                return true;
            }
        }
        return false;
    }
}
