package org.ragnavoxel.voxel;

/**
 * A continuous field that is positive inside a shape and negative outside it. It is called on the
 * thread that asked for the fill, which in a terrain source is any worker.
 */
@FunctionalInterface
public interface DensityFunction {
    /** Returns the value at a place given in world metres. */
    double densityAt(double x, double y, double z);
}
