package org.ragnavoxel.physics.internal.liquid;

import org.joml.Vector3d;
import org.joml.Vector3dc;

/**
 * All that buoyancy knows of liquids, in world metres. Each part of a body asks for itself, so a
 * surface may slope and move, and a current may differ from place to place.
 */
public interface Liquids {
    /** What a {@link #probe} has found. */
    final class Sample {
        /** The height of the surface, or the top of the probe if that is under it. */
        public double level;

        /** That of its material in the terrain's palette. */
        public int id;

        /** In kilograms a cubic metre. */
        public double density;

        /** In metres a second. */
        public final Vector3d current = new Vector3d();
    }

    /** Returns false if a box is dry for certain. It comes before each body's probes. */
    boolean mayWet(Vector3dc min, Vector3dc max);

    /** Looks along an upright line, and returns whether it has found liquid. */
    boolean probe(double x, double z, double lowY, double highY, Sample found);
}
