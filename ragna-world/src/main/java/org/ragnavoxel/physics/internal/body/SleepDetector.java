package org.ragnavoxel.physics.internal.body;

import org.joml.Quaterniond;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.ragnavoxel.physics.internal.BodyPose;

/**
 * Tells when a body is going nowhere, by how far it gets and not only by how fast. PhysX alone
 * would stop a slow drift, and let shards that are wedged in a pit churn for ever.
 */
public final class SleepDetector {
    /** What is to be done with a body. */
    enum Verdict {
        /** PhysX must not put it to sleep, however slow it is. */
        GOES_ON,

        /** PhysX decides. */
        OPEN,

        /** It may be put to sleep, however fast it is. */
        RESTS
    }

    static final double SECONDS = 2;

    /** What hangs or floats is not trembling if it swings further than this. */
    private static final double SWING_METRES = 0.005;

    /** A swing does not turn round by this many metres a second within a step. */
    private static final double JERK_SPEED = 0.05;

    /** Its progress is measured over spans that are shorter than PhysX takes to fall asleep. */
    private static final double SPAN_SECONDS = 0.15;

    /** Below this many metres a second, what rests on something only creeps. */
    private static final double LEAST_DRIFT = 0.01;

    /** The same for a body that nothing slows down. */
    private static final double LEAST_COASTING = 1e-4;

    /** In a drift, each span goes at least this share of the way of the one before. */
    private static final double STEADY_SHARE = 0.75;

    private final boolean debris;
    private final double metres;
    private final double speed;
    private final BodyPose since = new BodyPose();
    private double secondsInPlace;
    private double secondsAwake;
    private double secondsSmooth;
    private boolean swings;
    private final Vector3d lastVelocity = new Vector3d();
    private final Vector3d lastSpin = new Vector3d();

    // How it has moved and turned in this span and in the last, each in metres a second.
    private final Vector3d way = new Vector3d();
    private final Vector3d turn = new Vector3d();
    private final Vector3d lastWay = new Vector3d();
    private final Vector3d lastTurn = new Vector3d();
    private final BodyPose spanStart = new BodyPose();

    /** Negative until the first span starts. */
    private double spanSeconds = -1;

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

    /** Sets whether joints or steady forces hold it, rather than what it lies on. */
    void setSwinging(boolean value) {
        swings = value;
    }

    /** Gives it time to start moving. */
    void wake() {
        secondsAwake = 0;
        spanSeconds = -1;
    }

    /** Notes that it has been put to sleep, which a neighbour may undo at once. */
    void stop() {
        lastVelocity.zero();
        lastSpin.zero();
    }

    /**
     * Returns whether little has held a body up in the step that it has not been followed through
     * yet.
     */
    boolean startsToFall(Vector3dc velocity, StepParameters step) {
        return velocity.y() < Math.min(0, lastVelocity.y) - step.gravity() * step.seconds() / 2;
    }

    /** Follows a body through a step. */
    Verdict follow(
            BodyPose pose, Vector3dc velocity, Vector3dc spin, double radius, StepParameters step) {
        secondsAwake += step.seconds();
        if (velocity.lengthSquared() > speed * speed) {
            secondsInPlace = 0;
            spanSeconds = -1;
            return Verdict.OPEN;
        }
        boolean jerked =
                velocity.dot(lastVelocity) < 0 && velocity.distance(lastVelocity) > JERK_SPEED;
        secondsSmooth = jerked ? 0 : secondsSmooth + step.seconds();
        boolean swinging = swings && !debris && secondsSmooth > SECONDS / 4;
        double leeway = swinging ? SWING_METRES : metres;
        double halfAngle = Math.min(leeway / radius / 2, 1);
        if (secondsInPlace == 0
                || pose.position.distance(since.position) > leeway
                || Math.abs(pose.rotation.dot(since.rotation)) < 1 - halfAngle * halfAngle / 2) {
            since.set(pose);
            secondsInPlace = 0;
        }
        // One that has only just lost its support would sleep in the air.
        double pull = step.gravity() * step.seconds();
        boolean falling = Math.abs(velocity.y() - lastVelocity.y + pull) < 0.1 * pull;
        boolean coasting =
                pull == 0
                        && (keepsUp(velocity, lastVelocity, LEAST_COASTING)
                                || keepsUp(spin, lastSpin, LEAST_COASTING / radius));
        lastVelocity.set(velocity);
        lastSpin.set(spin);
        boolean drifting = drifts(pose, radius, step.seconds());
        secondsInPlace += step.seconds();
        if (falling || coasting || (drifting && !debris)) {
            secondsAwake = debris ? secondsAwake : 0;
            return Verdict.GOES_ON;
        }
        // A slow swing seems to have stopped at each end.
        if (swinging && secondsInPlace < SECONDS / 2) {
            return Verdict.GOES_ON;
        }
        return isInPlace() && secondsAwake > SECONDS ? Verdict.RESTS : Verdict.OPEN;
    }

    /** Returns whether a span has just ended in which it went on as in the one before. */
    private boolean drifts(BodyPose pose, double radius, double seconds) {
        if (spanSeconds < 0) {
            spanStart.set(pose);
            spanSeconds = 0;
            lastWay.zero();
            lastTurn.zero();
            return false;
        }
        spanSeconds += seconds;
        if (spanSeconds < SPAN_SECONDS) {
            return false;
        }
        pose.position.sub(spanStart.position, way).div(spanSeconds);
        Quaterniond change = spanStart.rotation.conjugate().premul(pose.rotation);
        turn.set(change.x, change.y, change.z)
                .mul(Math.copySign(2 * radius, change.w) / spanSeconds);
        boolean drifts = keepsUp(way, lastWay, LEAST_DRIFT) || keepsUp(turn, lastTurn, LEAST_DRIFT);
        lastWay.set(way);
        lastTurn.set(turn);
        spanStart.set(pose);
        spanSeconds = 0;
        return drifts;
    }

    private static boolean keepsUp(Vector3dc now, Vector3dc before, double least) {
        return now.lengthSquared() > least * least
                && now.dot(before) >= STEADY_SHARE * before.lengthSquared();
    }
}
