package org.ragnavoxel.voxel;

/**
 * The height of the ground over the plane. A {@link VolumeBuilder} calls it on the caller's thread,
 * and a scene on many workers at once.
 */
@FunctionalInterface
public interface HeightFunction {
    /** Returns the height at a place, all in world metres. */
    double heightAt(double x, double z);
}
