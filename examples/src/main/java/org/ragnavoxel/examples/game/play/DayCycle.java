package org.ragnavoxel.examples.game.play;

import org.ragnavoxel.app.Application;
import org.ragnavoxel.ecs.Stage;
import org.ragnavoxel.input.Key;
import org.ragnavoxel.render.Renderer;

/** Moves the sun. The day takes seven minutes and the night two, or seconds while T is held. */
final class DayCycle {
    private static final double DAY_SECONDS_AN_HOUR = 32;
    private static final double NIGHT_SECONDS_AN_HOUR = 11;
    private static final double HURRIED_SECONDS_AN_HOUR = 0.4;

    private final Renderer renderer;
    private double hours;

    DayCycle(Application app) {
        renderer = app.renderer();
        setHours(9);
        app.fixedSystems()
                .add("day", Stage.UPDATE, (_, seconds) -> pass(seconds, app.input().held(Key.T)));
    }

    double hours() {
        return hours;
    }

    void setHours(double hours) {
        this.hours = hours % 24;
        renderer.setTimeOfDay(this.hours);
    }

    boolean isNight() {
        return hours < 5.5 || hours > 18.5;
    }

    void save(Notes notes) {
        notes.put("hours", hours);
    }

    void resume(Notes notes) {
        notes.rows("hours", 1).forEach(noted -> setHours(noted[0]));
    }

    private void pass(float seconds, boolean hurried) {
        double usual = isNight() ? NIGHT_SECONDS_AN_HOUR : DAY_SECONDS_AN_HOUR;
        setHours(hours + seconds / (hurried ? HURRIED_SECONDS_AN_HOUR : usual));
    }
}
