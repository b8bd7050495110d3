package org.ragnavoxel.terrain;

/**
 * The large shapes of a {@link ReferenceWorld}: its seas, plains and mountains. It is sampled 8 m
 * apart, and hills and cliffs of up to about 30 m are added to it. Many workers call it at once.
 */
@FunctionalInterface
public interface Landform {
    /** How far from sea level a landform may reach. */
    double LIMIT_METRES = 600;

    /**
     * Returns the height at a place, all in metres. It must not rise by more than 4 m in a metre.
     *
     * @param usual the height that the world would otherwise have there
     */
    double heightAt(double x, double z, double usual);
}
