package org.ragnavoxel.examples.game.tours;

import static org.ragnavoxel.voxel.Units.voxelAt;

import java.util.ArrayList;
import java.util.List;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.joml.Vector3i;
import org.ragnavoxel.terrain.Landscape;
import org.ragnavoxel.voxel.Palette;
import org.ragnavoxel.voxel.Region;
import org.ragnavoxel.voxel.Units;
import org.ragnavoxel.voxel.VolumeBuilder;
import org.ragnavoxel.voxel.VoxelVolume;

/**
 * The places of the dig tour's holes: an endless row along one chunk border, towards +Z. They
 * follow from the untouched world and the starting point alone, so every run finds the same ones.
 */
final class DigSites {
    /**
     * The place of one hole.
     *
     * @param eye a point from which {@code ground} is in plain sight
     * @param probes a voxel on each side of the border that is solid until the hole is dug
     */
    record Site(Vector3dc eye, Vector3dc ground, List<Vector3i> probes) {}

    /** That of the ball with which a player starts to dig. */
    private static final double HOLE_RADIUS_METRES = 1;

    private static final double SPACING_METRES = 3;
    private static final double BACK_METRES = 2;
    private static final double EYE_METRES = 2.5;
    private static final double STEEPEST_DROP_METRES = 6;

    /** The hole's centre is at most this far from the ground's point, and so are its probes. */
    private static final double SLACK_METRES = 0.4 * HOLE_RADIUS_METRES;

    private static final int GROUP_CELLS = 8;

    private final Landscape terrain;
    private final double x;
    private final List<Site> found = new ArrayList<>();
    private double z;

    DigSites(Landscape terrain, Vector3dc start) {
        this.terrain = terrain;
        x = Math.rint(start.x() / Units.CHUNK_METRES) * Units.CHUNK_METRES;
        z = Math.rint(start.z());
    }

    /** Returns the site that has {@code index} before it. */
    Site get(int index) {
        while (found.size() <= index) {
            z += SPACING_METRES;
            var ground = new Vector3d(x, terrain.heightAt(x, z), z);
            var eye = new Vector3d(x, terrain.heightAt(x, z - BACK_METRES), z - BACK_METRES);
            eye.y = Math.max(eye.y, ground.y) + EYE_METRES;
            Vector3i east = voxelAt(new Vector3d(ground).sub(0, SLACK_METRES, 0));
            var site = new Site(eye, ground, List.of(east, new Vector3i(east).sub(1, 0, 0)));
            if (eye.y - ground.y < STEEPEST_DROP_METRES && canBeDug(site)) {
                found.add(site);
            }
        }
        return found.get(index);
    }

    /** Rules out the mouths of caves, and whatever stands in the way. */
    private boolean canBeDug(Site site) {
        VoxelVolume untouched = generateAround(site);
        Vector3d step = site.ground().sub(site.eye(), new Vector3d());
        step.normalize(Units.cellMetres(0) / 2);
        var at = new Vector3d(site.eye());
        double furthest = site.eye().distance(site.ground()) + SLACK_METRES;
        while (at.distance(site.eye()) < furthest && !isSolid(untouched, voxelAt(at))) {
            at.add(step);
        }
        return isSolid(untouched, voxelAt(at))
                && at.distance(site.ground()) < SLACK_METRES
                && site.probes().stream().allMatch(probe -> isSolid(untouched, probe));
    }

    private VoxelVolume generateAround(Site site) {
        double margin = 2 * SLACK_METRES;
        Vector3d low = site.ground().min(site.eye(), new Vector3d());
        Vector3d high = site.ground().max(site.eye(), new Vector3d());
        Vector3i min = voxelAt(low.sub(margin, margin, margin));
        Vector3i max = voxelAt(high.add(margin, margin, margin));
        int whole = -GROUP_CELLS;
        var region =
                new Region(
                        0,
                        min.x & whole,
                        min.y & whole,
                        min.z & whole,
                        max.x & whole,
                        max.y & whole,
                        max.z & whole);
        var out = new VolumeBuilder(terrain.palette(), region);
        terrain.generate(out);
        return out.build();
    }

    private boolean isSolid(VoxelVolume cells, Vector3i voxel) {
        Palette palette = terrain.palette();
        return palette.isOpaque(cells.get(voxel.x, voxel.y, voxel.z));
    }
}
