package org.ragnavoxel.examples.game.tours;

import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.ragnavoxel.app.ApplicationSettings;
import org.ragnavoxel.engine.Plugin;
import org.ragnavoxel.examples.game.play.Legs;
import org.ragnavoxel.examples.game.play.Sandbox;
import org.ragnavoxel.examples.valley.Materials;
import org.ragnavoxel.render.Quality;
import org.ragnavoxel.terrain.HeightBand;
import org.ragnavoxel.terrain.Landscape;
import org.ragnavoxel.voxel.Palette;
import org.ragnavoxel.voxel.Region;
import org.ragnavoxel.voxel.VolumeBuilder;
import org.ragnavoxel.voxel.chunks.ChunkStore;
import org.ragnavoxel.voxel.primitives.Primitive;
import org.ragnavoxel.voxel.primitives.PrimitiveSet;

/** Level turf with one bare trunk, where the demolition looks for a tree first. */
final class Glade implements Landscape {
    static final double GROUND = 4;

    private static final Vector3dc FOOT = new Vector3d(21, GROUND, 8);

    private final PrimitiveSet trunk =
            PrimitiveSet.of(
                    Primitive.capsule(
                            FOOT, FOOT.add(0, 6, 0, new Vector3d()), 0.3, palette().idOf("bark")));

    @Override
    public Palette palette() {
        return Materials.PALETTE;
    }

    @Override
    public void generate(VolumeBuilder out) {
        trunk.rasterise(out.fillBelow(GROUND, palette().idOf("turf")));
    }

    @Override
    public HeightBand columnBand(Region columns) {
        return new HeightBand(GROUND - 0.5, GROUND + 0.5).including(trunk, columns);
    }

    @Override
    public double heightAt(double x, double z) {
        return GROUND;
    }

    @Override
    public double topAt(double x, double z) {
        return FOOT.distance(x, GROUND, z) < 1 ? GROUND + 14 : GROUND;
    }

    @Override
    public Vector3d spawn() {
        return new Vector3d(8, GROUND + Legs.EYE_METRES, 8);
    }

    /** Starts a game there that draws next to nothing. */
    static Sandbox open() {
        return open(new Glade());
    }

    static Sandbox open(Landscape terrain) {
        return open(terrain, ChunkStore.inMemory());
    }

    static Sandbox open(Landscape terrain, ChunkStore store, Plugin... plugins) {
        var settings =
                ApplicationSettings.builder()
                        .headless(true)
                        .size(16, 9)
                        .quality(Quality.LOW)
                        .plugins(all -> all.with(plugins))
                        .build();
        var game = new Sandbox(new Sandbox.Setup(settings, terrain, store, terrain::spawn));
        game.start();
        return game;
    }
}
