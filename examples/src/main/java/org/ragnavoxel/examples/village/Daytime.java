package org.ragnavoxel.examples.village;

import org.ragnavoxel.ecs.Entity;
import org.ragnavoxel.ecs.Query1;
import org.ragnavoxel.ecs.World;
import org.ragnavoxel.net.AvatarInput;
import org.ragnavoxel.physics.Remote;
import org.ragnavoxel.saving.SavedEntities;

/**
 * The time of day. The day takes seven minutes and the night two, or seconds while a player hurries
 * them. Every engine counts it on, and the server corrects the others about once a second.
 */
public final class Daytime {
    /** The component that is saved and sent. */
    public record Clock(double hours, double playedSeconds) {}

    /** A player's wish for the sun to hurry, on their avatar. */
    public record Hurry(boolean on) implements AvatarInput {}

    static final double FIRST_HOUR = 9;

    private static final double DAY_SECONDS_AN_HOUR = 32;
    private static final double NIGHT_SECONDS_AN_HOUR = 11;
    private static final double HURRIED_SECONDS_AN_HOUR = 0.4;
    private static final double HOURS_BETWEEN_CORRECTIONS = 0.04;

    private final World world;
    private Clock shared = new Clock(FIRST_HOUR, 0);
    private Clock now = shared;
    private boolean hurried;

    Daytime(World world) {
        this.world = world;
        var _ = SavedEntities.of(world).beforeSave(this::share);
    }

    /** Returns the time, from 0 to 24. */
    public double hours() {
        return now().hours;
    }

    public double playedSeconds() {
        return now().playedSeconds;
    }

    public boolean isNight() {
        return hours() < 5.5 || hours() > 18.5;
    }

    public void setHours(double hours) {
        now = new Clock(hours % 24, playedSeconds());
        share();
    }

    void pass(float seconds) {
        hurried = false;
        world.query(Hurry.class).forEach(wish -> hurried |= wish.on);
        double usual = isNight() ? NIGHT_SECONDS_AN_HOUR : DAY_SECONDS_AN_HOUR;
        double hours = hours() + seconds / (hurried ? HURRIED_SECONDS_AN_HOUR : usual);
        now = new Clock(hours % 24, playedSeconds() + seconds);
        if (Math.abs(now.hours - shared.hours) > HOURS_BETWEEN_CORRECTIONS) {
            share();
        }
    }

    /** Takes over what a save or the server has put into the component. */
    private Clock now() {
        Query1<Clock> clocks = world.query(Clock.class);
        if (clocks.count() == 0) {
            follow(new Clock(FIRST_HOUR, 0));
            return shared;
        }
        clocks.forEach(this::follow);
        return now;
    }

    private void follow(Clock clock) {
        if (!clock.equals(shared)) {
            shared = clock;
            now = clock;
        }
    }

    private void share() {
        for (Entity holder : world.query(Clock.class).without(Remote.class).entities()) {
            shared = now();
            world.set(holder, shared);
        }
    }
}
