package org.ragnavoxel.examples.samples;

import org.joml.Vector3d;
import org.joml.Vector3i;
import org.ragnavoxel.app.Application;
import org.ragnavoxel.core.noise.Simplex;
import org.ragnavoxel.core.random.Pcg32;
import org.ragnavoxel.scene.VoxelScene;
import org.ragnavoxel.voxel.Layers;
import org.ragnavoxel.voxel.Material;
import org.ragnavoxel.voxel.Palette;
import org.ragnavoxel.voxel.Units;
import org.ragnavoxel.voxel.primitives.Grain;
import org.ragnavoxel.voxel.primitives.Primitive;
import org.ragnavoxel.voxel.primitives.PrimitiveSet;
import org.ragnavoxel.voxel.primitives.Priority;

/** A world that fits in memory: 128 m of wooded hills, with a crater and some standing stones. */
public class Scene extends Application {
    private static final Material ROCK = Material.of("rock", 0x857F77);
    private static final Material TURF = Material.of("turf", 0x5A8A32);
    private static final Material BARK = Material.of("bark", 0x5C4330);
    private static final Material LEAF = Material.of("leaf", 0x3C7228);

    private final Simplex noise = new Simplex(1);
    final VoxelScene scene = new VoxelScene(Palette.of(ROCK, TURF, BARK, LEAF), 8, 2, 8);

    @Override
    protected void onStart() {
        int rock = scene.voxelOf(ROCK);
        int turf = scene.voxelOf(TURF);

        // Edits are in voxels, of which 64 make a metre.
        Layers ground = Layers.of(rock).toppedWith(turf, 0.1);
        scene.fillColumns(new Vector3i(), scene.sizeVoxels(), ground, this::heightAt);
        scene.fillSphere(new Vector3i(4096, 900, 4096), 300, Palette.AIR);
        scene.fillBox(new Vector3i(100, 0, 100), new Vector3i(164, 64, 164), turf);
        scene.fillWhere(
                new Vector3i(3456, 768, 3840),
                new Vector3i(3712, 1088, 4096),
                rock,
                (x, _, z) -> ((x ^ z) & 64) != 0);
        scene.setVoxel(10, 20, 30, turf);
        scene.stamp(trees());

        camera().setPosition(69, 19.5, 75).lookAt(61.5, 14.5, 61);
        useFlyCamera();
        show(scene);
        awaitSettled();
    }

    /** Hills that rise to 900 voxels in the middle, and sink to 16 at the edges. */
    private int heightAt(int x, int z) {
        double u = x / 4096.0 - 1;
        double v = z / 4096.0 - 1;
        double wildness = Math.min(5 * (u * u + v * v), 1);
        double hills = 900 + wildness * (200 + 520 * noise.at(x / 3000.0, z / 3000.0));
        return (int) (16 + (hills - 16) * (1 - u * u) * (1 - v * v));
    }

    /** Primitives are placed in metres. */
    private PrimitiveSet trees() {
        var random = new Pcg32(1);
        PrimitiveSet.Builder trees = PrimitiveSet.builder();
        for (int i = 0; i < 220; i++) {
            int x = random.nextInt(400, 7800);
            int z = random.nextInt(400, 7800);
            if (Math.hypot(x - 4200, z - 4500) > 1100) {
                plant(
                        trees,
                        new Vector3d(x, heightAt(x, z), z).div(Units.VOXELS_PER_METRE),
                        random);
            }
        }
        return trees.build();
    }

    private void plant(PrimitiveSet.Builder trees, Vector3d foot, Pcg32 random) {
        double height = random.nextDouble(3, 5.5);
        Vector3d fork = new Vector3d(foot).add(0, 0.6 * height, 0);
        trees.add(Primitive.capsule(foot, 0.28, fork, 0.16, scene.voxelOf(BARK)));
        for (int bough = 0; bough < 5; bough++) {
            Vector3d tip =
                    new Vector3d(
                                    bough == 0 ? 0 : 1.3,
                                    bough == 0 ? 2 : random.nextDouble(0.6, 1.3),
                                    0)
                            .rotateY(bough * Math.PI / 2 + random.nextDouble())
                            .mul(height / 4)
                            .add(fork);
            Vector3d radii = new Vector3d(1.2, 0.85, 1.2).mul(height / 4);
            trees.add(Primitive.capsule(fork, 0.14, tip, 0.05, scene.voxelOf(BARK)));
            trees.add(
                    Primitive.ellipsoid(tip, radii, scene.voxelOf(LEAF))
                            .withGrain(Grain.BRICK)
                            .withPriority(Priority.INTO_AIR));
        }
    }

    public static void main(String[] args) {
        new Scene().run();
    }
}
