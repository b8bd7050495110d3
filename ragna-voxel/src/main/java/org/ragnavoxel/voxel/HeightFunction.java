package org.ragnavoxel.voxel;

/** The height of the ground over the plane. */
@FunctionalInterface
public interface HeightFunction {
    /** Returns the height at a place, all in world metres. */
    double heightAt(double x, double z);
}
