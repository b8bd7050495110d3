package org.ragnavoxel.bench.stream;

import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.joml.Vector3dc;
import org.ragnavoxel.ecs.World;
import org.ragnavoxel.render.Camera;
import org.ragnavoxel.sections.internal.NullRenderer;
import org.ragnavoxel.streaming.ChunkStreamer;
import org.ragnavoxel.streaming.StreamingConfig;
import org.ragnavoxel.terrain.HeightBand;
import org.ragnavoxel.terrain.TerrainSource;
import org.ragnavoxel.voxel.Palette;
import org.ragnavoxel.voxel.Region;
import org.ragnavoxel.voxel.VolumeBuilder;
import org.ragnavoxel.voxel.internal.mesh.SectionKey;

/**
 * A streamer's run from nothing to settled.
 *
 * @param generated every region that it had the source fill
 * @param quads how many quads each of its meshes has
 */
public record Settling(double seconds, List<Region> generated, Map<SectionKey, Integer> quads) {
    private record Watched(TerrainSource source, Queue<Region> generated) implements TerrainSource {
        @Override
        public Palette palette() {
            return source.palette();
        }

        @Override
        public void generate(VolumeBuilder out) {
            generated.add(out.region());
            source.generate(out);
        }

        @Override
        public HeightBand columnBand(Region columns) {
            return source.columnBand(columns);
        }

        @Override
        public int classify(Region region) {
            return source.classify(region);
        }
    }

    public static Settling run(TerrainSource source, StreamingConfig config, Vector3dc eye) {
        var watched = new Watched(source, new ConcurrentLinkedQueue<>());
        var renderer = new NullRenderer();
        Camera camera = new Camera().setPosition(eye);
        long start = System.nanoTime();
        try (var world = new World();
                var streamer = new ChunkStreamer(watched, config)) {
            do {
                streamer.awaitWork();
                streamer.update(world, renderer, camera);
            } while (!streamer.settled());
            double seconds = (System.nanoTime() - start) * 1e-9;
            return new Settling(seconds, List.copyOf(watched.generated), renderer.quads);
        }
    }
}
