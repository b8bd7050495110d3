package org.ragnavoxel.physics.internal.liquid;

import java.util.List;
import org.joml.Matrix3d;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.ragnavoxel.physics.internal.body.Body;
import org.ragnavoxel.physics.internal.body.StepParameters;
import org.ragnavoxel.physics.internal.liquid.Displacement.Compartment;
import org.ragnavoxel.physics.internal.liquid.Parcels.Parcel;

/** What liquid does to one body in each step: it lifts it, slows it and runs into its hollows. */
public final class Flotation {
    /** Drag acts as at this much more speed, so that a drift comes to an end. */
    private static final double CREEP = 0.1;

    /** Bobbing makes waves, which damp it as a lag of this many seconds in the lift would. */
    private static final double WAVE_SECONDS = 0.1;

    /** Moving along the surface makes waves too. */
    private static final double WAKE_SECONDS = 0.004;

    /** A hollow that fills by more than this share a second keeps its body awake. */
    private static final double LEAST_LEAK = 1e-5;

    /** The share of an opening's area that a jet fills. */
    private static final double DISCHARGE = 0.6;

    /** How far above an opening the surface is looked for, in metres. */
    private static final double MOST_HEAD = 2;

    /** The share of a velocity that drag and lift may undo in one step. */
    private static final double STABLE = 0.7;

    private final Floater floater;
    private final Body body;
    private final Displacement shape;
    private double gravity;
    private double seconds;
    private final Matrix3d turn = new Matrix3d();
    private final Vector3d centre = new Vector3d();
    private final Vector3d velocity = new Vector3d();
    private final Vector3d spin = new Vector3d();
    private final Liquids.Sample sample = new Liquids.Sample();

    // The parcel at hand: its middle in the world, and half its height.
    private final Vector3d at = new Vector3d();
    private double half;

    private final Vector3d flow = new Vector3d();
    private final Vector3d push = new Vector3d();
    private final Vector3d force = new Vector3d();
    private final Vector3d torque = new Vector3d();

    // The mass, and the inertia about each of its axes, that the forces need to be stable.
    private double stiffMass;
    private final Vector3d stiffInertia = new Vector3d();

    /** The drag for a speed of one. */
    private double squareDrag;

    private boolean wet;

    Flotation(Floater floater) {
        this.floater = floater;
        body = floater.body;
        shape = floater.shape;
    }

    /** Gives the body its forces, and fills or drains its hollows. */
    public void apply(Liquids liquids, StepParameters step) {
        begin(step);
        findLevels();
        double[] flooded = floater.flooded;
        for (Parcel parcel : shape.solids) {
            immerse(liquids, parcel, Double.NEGATIVE_INFINITY);
        }
        for (int i = 0; i < flooded.length; i++) {
            double before = flooded[i];
            Compartment hollow = shape.compartments.get(i);

            flooded[i] = immerse(liquids, hollow, before, floater.levels[i]);
            if (Math.abs(flooded[i] - before) > LEAST_LEAK * seconds) {
                body.keepAwake();
            }
        }
        if (wet) {
            steady();
            body.addForce(force, null);
            body.addTorque(torque);
        }
    }

    /** Works out how high liquid stands in each hollow. */
    public void findLevels() {
        turn.rotation(body.pose.rotation);
        for (int i = 0; i < floater.flooded.length; i++) {
            double share = floater.flooded[i];
            floater.levels[i] =
                    share > 0
                            ? levelInside(shape.compartments.get(i), share)
                            : Double.NEGATIVE_INFINITY;
        }
    }

    private void begin(StepParameters step) {
        gravity = step.gravity();
        seconds = step.seconds();

        var _ = body.toWorld(body.shape.centreOfMass(), centre);
        velocity.set(body.nextVelocity());
        spin.set(body.nextSpin());
        force.zero();
        torque.zero();
        stiffInertia.zero();
        stiffMass = 0;
        squareDrag = 0;
        wet = false;
    }

    /** Returns the share of a hollow that is full after the step. */
    private double immerse(Liquids liquids, Compartment hollow, double share, double inside) {
        double underOutside = 0;
        for (Parcel parcel : hollow.air()) {
            underOutside += parcel.amount() * immerse(liquids, parcel, inside);
        }
        double in = 0;
        double out = 0;
        double sill = Double.POSITIVE_INFINITY;
        for (Parcel opening : hollow.openings()) {
            place(opening);
            double low = at.y - half;
            double outside =
                    liquids.probe(at.x, at.z, low, low + MOST_HEAD, sample) ? sample.level : low;
            double upper = Math.max(outside, inside);
            double lower = Math.max(Math.min(outside, inside), low);
            if (upper > low) {
                double area = opening.amount() * shareUnder(upper);
                double rate = DISCHARGE * area * Math.sqrt(2 * Math.abs(gravity) * (upper - lower));
                in += outside > inside ? rate : 0;
                out += outside > inside ? 0 : rate;
                sill = Math.min(sill, low);
            }
        }
        double next = share + (in - out) * seconds / (hollow.volume() * body.scale);
        // It fills up to the level outside, and runs out down to that or to the lowest opening.
        double even = underOutside / hollow.volume();
        if (next > share) {
            return Math.min(next, Math.max(share, Math.min(even, 1)));
        }
        return next == share
                ? share
                : Math.max(
                        next,
                        Math.min(
                                share,
                                Math.max(even, volumeUnder(hollow.air(), sill) / hollow.volume())));
    }

    /**
     * Adds the forces on a parcel, and returns the share of it that is under the surface.
     *
     * @param inside the height up to which it is full of liquid itself
     */
    private double immerse(Liquids liquids, Parcel parcel, double inside) {
        place(parcel);
        if (!liquids.probe(at.x, at.z, at.y - half, at.y + half, sample)) {
            return 0;
        }
        wet = true;
        floater.liquid = sample.id;
        double under = shareUnder(sample.level);
        double full = Math.min(under, shareUnder(inside));
        double mass = sample.density * parcel.amount() * body.scale * body.scale * body.scale;
        double lift = mass * gravity * (under - full);
        boolean atSurface = under > full && sample.level < at.y + half;
        double stiffness = atSurface ? mass * Math.abs(gravity) / (2 * half) : 0;
        at.y += half * (under + full - 1);
        Vector3d arm = at.sub(centre);

        spin.cross(arm, flow).add(velocity).sub(sample.current);
        double speed = flow.length();
        double drag = mass * under / body.scale;
        turn.transformTranspose(flow, push)
                .mul(shape.dragPerVolume)
                .mul(-drag * (speed / 2 + CREEP));
        turn.transform(push).y += lift - stiffness * WAVE_SECONDS * flow.y;
        force.add(push.fma(-stiffness * WAKE_SECONDS, flow));
        torque.add(arm.cross(push, push));

        Vector3dc drags = shape.dragPerVolume;
        squareDrag += drag * drags.get(drags.minComponent()) / 2;
        double damping = drag * drags.get(drags.maxComponent()) * (speed + CREEP);
        double stiff = seconds * (damping + stiffness * (WAVE_SECONDS + seconds));
        double swinging = seconds * seconds * Math.abs(lift) * arm.length();
        stiffMass += stiff;
        turn.transformTranspose(arm).mul(arm).mul(stiff);
        stiffInertia.add(
                arm.y + arm.z + swinging, arm.x + arm.z + swinging, arm.x + arm.y + swinging);
        return under;
    }

    /**
     * Something far lighter than the liquid would be thrown about by forces that last a whole step.
     * It answers as if it were heavier, which leaves the place where it floats as it is.
     */
    private void steady() {
        double weight = body.mass() * gravity;
        force.y -= weight;
        // It must not pass the speed at which drag would balance the force.
        double needed = Math.max(stiffMass, seconds * Math.sqrt(force.length() * squareDrag));
        force.mul(Math.min(1, STABLE * body.mass() / needed)).y += weight;
        Vector3d inertia =
                push.set(
                        body.shape.inertiaPerKg().m00(),
                        body.shape.inertiaPerKg().m11(),
                        body.shape.inertiaPerKg().m22());
        inertia.mul(STABLE * body.mass() * body.scale * body.scale)
                .div(stiffInertia.add(1e-12, 1e-12, 1e-12));
        turn.transform(turn.transformTranspose(torque).mul(inertia.min(flow.set(1))));
    }

    /** Returns the height of the surface in a hollow that is partly full. */
    private double levelInside(Compartment hollow, double share) {
        double low = body.min.y - body.radius();
        double high = body.max.y + body.radius();
        for (int halving = 0; halving < 14; halving++) {
            double middle = (low + high) / 2;
            if (volumeUnder(hollow.air(), middle) < 0.9999 * share * hollow.volume()) {
                low = middle;
            } else {
                high = middle;
            }
        }
        return high;
    }

    private double volumeUnder(List<Parcel> parcels, double level) {
        double volume = 0;
        for (Parcel parcel : parcels) {
            place(parcel);
            volume += parcel.amount() * shareUnder(level);
        }
        return volume;
    }

    /** Makes a parcel the one at hand, as an upright box with the same spread in height. */
    private void place(Parcel parcel) {
        turn.transform(parcel.middle(), at).mul(body.scale).add(body.pose.position);
        Vector3dc size = parcel.half();
        half =
                body.scale
                        * Vector3d.length(
                                turn.m01 * size.x(), turn.m11 * size.y(), turn.m21 * size.z());
    }

    private double shareUnder(double level) {
        return Math.clamp((level - (at.y - half)) / (2 * half), 0, 1);
    }
}
