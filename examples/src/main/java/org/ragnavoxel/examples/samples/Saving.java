package org.ragnavoxel.examples.samples;

import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.Optional;
import org.joml.Vector3d;
import org.ragnavoxel.app.Application;
import org.ragnavoxel.input.MouseButton;
import org.ragnavoxel.overlay.TextStyle;
import org.ragnavoxel.storage.WorldStore;
import org.ragnavoxel.streaming.ChunkStreamer;
import org.ragnavoxel.terrain.HeightBand;
import org.ragnavoxel.terrain.TerrainSource;
import org.ragnavoxel.voxel.Material;
import org.ragnavoxel.voxel.Palette;
import org.ragnavoxel.voxel.Region;
import org.ragnavoxel.voxel.VolumeBuilder;
import org.ragnavoxel.voxel.primitives.Primitive;
import org.ragnavoxel.voxel.query.VoxelHit;

/** Edits that last: each run puts one more stone on a cairn, and clicks dig and build. */
public class Saving extends Application {
    private static final Path FOLDER = Path.of("saves", "cairn");
    private static final Palette PALETTE =
            Palette.of(Material.of("turf", 0x5A8A32), Material.of("stone", 0x9A948A));
    private static final int STONE = PALETTE.idOf("stone");
    private static final TextStyle TEXT = TextStyle.of(22).withShadow(0x90000000);

    static final class Meadow implements TerrainSource {
        /** A save refuses any other generator, since its chunks would not fit in. */
        @Override
        public String generatorId() {
            return "meadow";
        }

        @Override
        public Palette palette() {
            return PALETTE;
        }

        @Override
        public void generate(VolumeBuilder out) {
            out.fillBelow(0, PALETTE.idOf("turf"));
        }

        @Override
        public HeightBand columnBand(Region columns) {
            return new HeightBand(-1, 1);
        }
    }

    @Override
    protected void onStart() {
        // From here on edits are saved in the background, and the application closes the store.
        ChunkStreamer streamer = stream(new Meadow(), WorldStore.open(FOLDER));

        // The game's own data is saved in step with the edits.
        int stones =
                streamer.saver().data("stones").map(b -> ByteBuffer.wrap(b).getInt()).orElse(0);
        var centre = new Vector3d(0.1 * Math.sin(2 * stones), 0.2 + 0.45 * stones, 0);
        streamer.stamp(Primitive.ellipsoid(centre, new Vector3d(0.7, 0.3, 0.55), STONE));
        streamer.saver().putData("stones", ByteBuffer.allocate(4).putInt(stones + 1).array());
        IO.println("Stone " + (stones + 1) + " is on the cairn in " + FOLDER.toAbsolutePath());

        camera().setPosition(1.5, 1.7, 3).lookAt(0, 0.9, 0);
        useFlyCamera();
    }

    @Override
    protected void onUpdate(float seconds) {
        overlay().text("Left click digs, right click builds", 20, 16, TEXT);
        if (input().pressed(MouseButton.LEFT)) {
            stampAhead(Palette.AIR);
        }
        if (input().pressed(MouseButton.RIGHT)) {
            stampAhead(STONE);
        }
    }

    private void stampAhead(int id) {
        Optional<VoxelHit> hit = streamer().raycast(camera().position(), camera().forward(), 30);
        if (hit.isPresent()) {
            streamer().stamp(Primitive.sphere(hit.get().point(), 0.4, id));
        }
    }

    public static void main(String[] args) {
        new Saving().run();
    }
}
