package org.ragnavoxel.examples.game.tours;

import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.ragnavoxel.terrain.Landscape;

/**
 * An open beach.
 *
 * @param pit a point at sea level, under ground that is about a metre higher
 * @param seawards the axis along which the sea lies within {@link #SEA_METRES} of that
 */
record Shore(Vector3dc pit, Vector3dc seawards) {
    static final double SEA_METRES = 17;

    private static final int PLACES = 400_000;

    /** Searches outwards in a spiral, for about 3 km. */
    static Shore near(Landscape world, Vector3dc start) {
        for (int place = 0; place < PLACES; place++) {
            Vector3d pit = Sites.spiral(5, place).add(start.x(), 0, start.z()).round();
            double height = world.heightAt(pit.x, pit.z);
            for (int turn = 0; turn < 4 && height > 0.7 && height < 1.6; turn++) {
                var shore =
                        new Shore(pit, new Vector3d(1, 0, 0).rotateY(turn * Math.PI / 2).round());
                if (shore.suits(world)) {
                    return shore;
                }
            }
        }
        throw new IllegalStateException("There is no open beach within 3 km of the start");
    }

    /** Returns a point by how far it is from the pit: towards the sea, up, and along the beach. */
    Vector3d at(double out, double up, double along) {
        return new Vector3d(pit)
                .fma(out, seawards)
                .add(along * seawards.z(), up, -along * seawards.x());
    }

    /** Returns the size of a box that is so long each of those ways. */
    Vector3d size(double out, double up, double along) {
        return at(out, up, along).sub(pit).absolute();
    }

    private boolean suits(Landscape world) {
        for (int along = -12; along <= 12; along += 4) {
            if (heightAt(world, SEA_METRES, along) > -0.3
                    || heightAt(world, -10, along) < heightAt(world, 0, along) + 0.4) {
                return false;
            }
            for (int out = -12; out <= 4; out += 4) {
                Vector3d place = at(out, 0, along);
                if (world.topAt(place.x, place.z)
                        > Math.min(heightAt(world, out, along) + 1.5, 5)) {
                    return false;
                }
            }
        }
        return true;
    }

    private double heightAt(Landscape world, double out, double along) {
        Vector3d place = at(out, 0, along);
        return world.heightAt(place.x, place.z);
    }
}
