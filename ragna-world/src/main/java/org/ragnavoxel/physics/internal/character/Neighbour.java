package org.ragnavoxel.physics.internal.character;

import java.util.function.Predicate;
import org.joml.Intersectiond;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.ecs.Entity;
import org.ragnavoxel.physics.internal.shape.PlacedShape;

/** A body or another character, as one character sees it in one step. */
public final class Neighbour {
    /** How it behaves when they meet. */
    public enum Kind {
        /** Moved by the game, or held still: nothing that a character does moves it. */
        DRIVEN,
        HEAVY,
        /** It gives way to the character, and not the character to it. */
        LIGHT,
        CHARACTER
    }

    public final Entity entity;
    public final Kind kind;
    final PlacedShape shape;
    private final Vector3dc centreOfMass;
    private final Vector3dc velocity;
    private final Vector3dc spin;

    /** If it is a hull, what tells whether it keeps a point dry. */
    public @Nullable Predicate<Vector3dc> shelter;

    private final Vector3d min = new Vector3d();
    private final Vector3d max = new Vector3d();

    /** How far it has moved in the last step, as seen from the character. */
    final Vector3d travel = new Vector3d();

    /** How deep the character is in it and cannot get out, which then counts as touching. */
    double slack;

    public Neighbour(
            Entity entity,
            Kind kind,
            PlacedShape shape,
            Vector3dc centreOfMass,
            Vector3dc velocity,
            Vector3dc spin) {
        this.entity = entity;
        this.kind = kind;
        this.shape = shape;
        this.centreOfMass = centreOfMass;
        this.velocity = velocity;
        this.spin = spin;
        shape.bounds(min, max);
    }

    /** Returns whether its bounds touch a box. */
    boolean touches(Vector3dc low, Vector3dc high) {
        return Intersectiond.testAabAab(min, max, low, high);
    }

    /** Has later queries give the true depth of an overlap again. */
    public void forgetSlack() {
        slack = 0;
    }

    public Vector3d velocityAt(Vector3dc point, Vector3d out) {
        return spin.cross(point.sub(centreOfMass, out), out).add(velocity);
    }
}
