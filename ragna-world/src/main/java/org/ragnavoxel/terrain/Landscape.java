package org.ragnavoxel.terrain;

import java.util.OptionalDouble;
import org.joml.Vector3d;

/**
 * A terrain source that can say where its ground is without generating it. Places and heights are
 * in metres, and any thread may call it. Games may implement this interface, as they do {@link
 * TerrainSource}.
 */
public interface Landscape extends TerrainSource {
    /** Returns the height of the ground or the sea bed, without its caves or what stands on it. */
    double heightAt(double x, double z);

    /** Returns a height that nothing at a place stands above, be it ground, water or a tree. */
    double topAt(double x, double z);

    /** Returns an eye position over firm ground, with a view along -Z. */
    Vector3d spawn();

    /** Returns 0, the height of a landscape's sea unless this is overridden. */
    @Override
    default OptionalDouble seaLevelMetres() {
        return OptionalDouble.of(0);
    }
}
