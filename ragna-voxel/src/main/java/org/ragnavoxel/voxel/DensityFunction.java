package org.ragnavoxel.voxel;

/** A continuous field that is positive inside a shape and negative outside it. */
@FunctionalInterface
public interface DensityFunction {
    /** Returns the value at a place given in world metres. */
    double densityAt(double x, double y, double z);
}
