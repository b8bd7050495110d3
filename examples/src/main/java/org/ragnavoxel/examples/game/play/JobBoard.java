package org.ragnavoxel.examples.game.play;

import java.util.Comparator;
import java.util.EnumSet;
import java.util.Optional;
import java.util.Set;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.ragnavoxel.ecs.Stage;
import org.ragnavoxel.examples.game.art.Sounds;
import org.ragnavoxel.examples.village.Job;
import org.ragnavoxel.examples.village.Jobs;

/** Lists the village's jobs, and announces each that gets done. */
final class JobBoard {
    private static final float WIDTH = 330;
    private static final float ROW = 28;

    private final Game game;
    private final Jobs jobs;
    private final Set<Job> announced = EnumSet.noneOf(Job.class);

    JobBoard(Game game, Sounds sounds) {
        this.game = game;
        jobs = game.world().resource(Jobs.class);
        game.session().onChange(_ -> catchUp());
        game.fixedSystems().add("job board", Stage.UPDATE, (_, _) -> announce(sounds));
    }

    /** Returns the nearest job that is left. */
    Optional<Job> nearest() {
        Vector3dc eye = game.camera().position();
        return jobs.all().stream()
                .filter(job -> !announced.contains(job))
                .min(Comparator.comparingDouble(job -> jobs.placeOf(job).distance(eye)));
    }

    Optional<Vector3d> nearestPlace() {
        return nearest().map(jobs::placeOf);
    }

    /** Draws nothing once all are done. */
    void draw(Canvas canvas) {
        Job next = nearest().orElse(null);
        if (next == null) {
            return;
        }
        canvas.box(24, 22, WIDTH, ROW * (jobs.all().size() + 1) + 14, 14, Canvas.GLASS);
        float y = 46;
        for (Job job : jobs.all()) {
            int colour =
                    job == next
                            ? Canvas.GOLD
                            : announced.contains(job)
                                    ? Canvas.faded(Canvas.FAINT, 0.6)
                                    : Canvas.INK;
            if (announced.contains(job)) {
                canvas.box(40, y - 7, 14, 14, 7, colour);
            } else {
                canvas.outline(40, y - 7, 14, 14, 7, colour);
            }
            canvas.text(job.title, 64, y, Canvas.PLAIN.withSize(16).withColour(colour));
            y += ROW;
        }
        canvas.text(next.hint, 40, y - 4, Canvas.PLAIN.withSize(13).withColour(Canvas.FAINT));
    }

    /** What was done before the player came is no news. */
    private void catchUp() {
        announced.clear();
        jobs.all().stream().filter(jobs::isDone).forEach(announced::add);
    }

    private void announce(Sounds sounds) {
        if (game.session().state() != Session.State.PLAYING) {
            return;
        }
        for (Job job : jobs.all()) {
            if (!announced.contains(job) && jobs.isDone(job)) {
                announced.add(job);
                int left = jobs.all().size() - announced.size();
                game.announce(
                        job.title + ": done",
                        left > 0 ? left + " to go" : "The village thanks you");
                game.audio().play(left > 0 ? sounds.chime : sounds.fanfare).setVolume(0.6f);
            }
        }
    }
}
