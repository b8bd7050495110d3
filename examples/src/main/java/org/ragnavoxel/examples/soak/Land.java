package org.ragnavoxel.examples.soak;

import java.util.function.DoubleBinaryOperator;
import java.util.function.Function;
import org.joml.Vector3dc;
import org.ragnavoxel.render.Quality;
import org.ragnavoxel.streaming.StreamingConfig;
import org.ragnavoxel.terrain.ReferenceWorld;
import org.ragnavoxel.terrain.TerrainSource;

/**
 * Where a soak plays.
 *
 * @param source has the materials "rock" and "water"
 * @param ground the height at an x and a z, in metres
 * @param home where the camera starts, and where memory is read
 * @param editMetres the greatest radius of a stamp or a blast
 */
record Land(
        TerrainSource source,
        DoubleBinaryOperator ground,
        Vector3dc home,
        double editMetres,
        Function<Quality, StreamingConfig> config) {
    static Land reference(long seed) {
        var world = new ReferenceWorld(seed);
        return new Land(world, world::heightAt, world.spawn(), 2, StreamingConfig::forQuality);
    }

    int stone() {
        return source.palette().idOf("rock");
    }

    int water() {
        return source.palette().idOf("water");
    }

    double heightAt(double x, double z) {
        return ground.applyAsDouble(x, z);
    }
}
