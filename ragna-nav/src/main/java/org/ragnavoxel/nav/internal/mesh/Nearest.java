package org.ragnavoxel.nav.internal.mesh;

import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.jspecify.annotations.Nullable;

/** Keeps the nearest point of the polygons that it is offered, within a cylinder around a place. */
final class Nearest {
    final Vector3dc place;
    final double across;
    final Vector3d point = new Vector3d();
    @Nullable Polygon polygon;

    private final double upOrDown;
    private final Vector3d candidate = new Vector3d();
    private double least = Double.POSITIVE_INFINITY;

    Nearest(Vector3dc place, double across, double upOrDown) {
        this.place = place;
        this.across = across;
        this.upOrDown = upOrDown;
    }

    /** Returns one for the same cylinder that has been offered nothing. */
    Nearest anew() {
        return new Nearest(place, across, upOrDown);
    }

    void offer(Tile tile) {
        if (tile.slot.distance(place.x(), place.z()) <= Math.min(across, least)) {
            tile.polygons.forEach(each -> offer(each, 0));
        }
    }

    /** Takes one that counts as so many metres further away. */
    void offer(Polygon offered, double handicap) {
        double most = Math.min(across, least - handicap);
        if (offered.leastDistance(place.x(), place.z()) > most
                || offered.sheet.heightGap(place.y()) > Math.min(upOrDown, least - handicap)
                || offered.nearestOnMap(place.x(), place.z(), candidate)
                                .distance(place.x(), 0, place.z())
                        > most) {
            return;
        }
        candidate.y = offered.heightAt(candidate.x, candidate.z);
        double distance = candidate.distance(place) + handicap;
        if (distance < least && Math.abs(candidate.y - place.y()) <= upOrDown) {
            least = distance;
            polygon = offered;
            point.set(candidate);
        }
    }
}
