package org.ragnavoxel.voxel;

/**
 * A continuous field that is positive inside a shape and negative outside it. A {@link
 * VolumeBuilder} calls it on its own thread, so one that a terrain source shares is called by many
 * workers at once.
 */
@FunctionalInterface
public interface DensityFunction {
    /** Returns the value at a place given in world metres. */
    double densityAt(double x, double y, double z);
}
