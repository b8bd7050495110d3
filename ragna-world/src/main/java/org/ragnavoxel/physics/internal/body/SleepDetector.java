package org.ragnavoxel.physics.internal.body;

import org.joml.Vector3dc;
import org.ragnavoxel.physics.internal.BodyPose;

/**
 * Tells when a body is going nowhere. Shards that are wedged in a pit churn for ever, too fast for
 * PhysX to put them to sleep, so this looks at how far a body gets and not only at how fast.
 */
public final class SleepDetector {
    private static final double SECONDS = 2;

    private final boolean debris;
    private final double metres;
    private final double speed;
    private final BodyPose since = new BodyPose();
    private double secondsInPlace;
    private double secondsAwake;
    private double lastClimb;

    private SleepDetector(boolean debris, double metres, double speed) {
        this.debris = debris;
        this.metres = metres;
        this.speed = speed;
    }

    /** Returns one that takes only creeping and trembling for rest. */
    public static SleepDetector ofBody() {
        return new SleepDetector(false, 0.12, 0.3);
    }

    /** Returns one that takes churning for rest too. */
    public static SleepDetector ofDebris() {
        return new SleepDetector(true, 0.3, 2);
    }

    public boolean isOfDebris() {
        return debris;
    }

    /** Returns whether it has kept its place for a while, though it may have been woken. */
    public boolean isInPlace() {
        return secondsInPlace > SECONDS;
    }

    /**
     * Returns whether it is a piece that has long been awake. The hulls of shards overlap, and
     * pushing them apart briskly is what keeps them going.
     */
    boolean isChurning() {
        return debris && secondsAwake > SECONDS;
    }

    /** Gives it time to start moving. */
    void wake() {
        secondsAwake = 0;
    }

    /** Notes that it has been put to sleep, which a neighbour may undo at once. */
    void stop() {
        lastClimb = 0;
    }

    /** Follows a body through a step, and returns whether it may be put to sleep now. */
    boolean follow(BodyPose pose, Vector3dc velocity, double radius, StepParameters step) {
        double halfAngle = Math.min(metres / radius / 2, 1);
        if (velocity.length() > speed
                || pose.position.distance(since.position) > metres
                || Math.abs(pose.rotation.dot(since.rotation)) < 1 - halfAngle * halfAngle / 2) {
            since.set(pose);
            secondsInPlace = 0;
        }
        // One that has only just lost its support would sleep in the air.
        double pull = step.gravity() * step.seconds();
        boolean falling = Math.abs(velocity.y() - lastClimb + pull) < 0.1 * pull;
        lastClimb = velocity.y();
        secondsInPlace += step.seconds();
        secondsAwake += step.seconds();
        return isInPlace() && secondsAwake > SECONDS && !falling;
    }
}
