package org.ragnavoxel.examples.soak;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.joml.Vector3d;
import org.ragnavoxel.engine.Engine;
import org.ragnavoxel.engine.EngineSettings;
import org.ragnavoxel.liquid.LiquidPlugin;
import org.ragnavoxel.nav.NavigationPlugin;
import org.ragnavoxel.net.plugins.ServerPlugin;
import org.ragnavoxel.physics.Physics;
import org.ragnavoxel.physics.PhysicsConfig;
import org.ragnavoxel.physics.PhysicsPlugin;
import org.ragnavoxel.saving.SavedEntities;
import org.ragnavoxel.storage.WorldStore;
import org.ragnavoxel.streaming.ChunkStreamer;
import org.ragnavoxel.streaming.StreamingConfig;
import org.ragnavoxel.voxel.ChunkCoord;
import org.ragnavoxel.voxel.Units;

/** Opens a closed save in a new engine, with all its entities loaded and time standing still. */
final class ReopenedSave extends Engine {
    private static final String ENTITY_RECORDS = "ragnavoxel:entities";

    /** Entities are loaded at any height, and up here no terrain is. */
    private static final double FOCUS_HEIGHT_METRES = 8000;

    private final Land land;
    private final Path save;

    ReopenedSave(Land land, Path save) {
        super(
                EngineSettings.builder()
                        .plugins(
                                all ->
                                        all.with(
                                                new PhysicsPlugin(),
                                                new LiquidPlugin(),
                                                new NavigationPlugin(),
                                                new ServerPlugin(Prop.PROTOCOL)))
                        .build());
        this.land = land;
        this.save = save;
    }

    /** Lists how the save's props and pieces differ from what was left in it. */
    List<String> differences(PropLedger props, long voxelsInPieces) {
        List<String> wrong = new ArrayList<>(props.differences(world(), _ -> true));
        long found = SolidLedger.inPieces(world());
        if (found != voxelsInPieces) {
            wrong.add("pieces have %d voxels, not %d".formatted(found, voxelsInPieces));
        }
        return wrong.stream().map(fault -> "In the save, " + fault).toList();
    }

    @Override
    protected void onStart() {
        setPaused(true);
        QuickSaver.register(world());
        resource(Physics.class).configure(PhysicsConfig.defaults().withMaxDebris(30_000));
        SavedEntities.of(world()).setRadiusMetres(Units.CHUNK_METRES);
        var store = WorldStore.open(save);
        StreamingConfig rings = StreamingConfig.builder().rings(16, 0, 0, 32).build();
        ChunkStreamer streamer =
                terrain().open(store, opened -> new ChunkStreamer(land.source(), rings, opened));
        for (ChunkCoord chunk : store.recordChunks(ENTITY_RECORDS)) {
            streamer.addFocus(
                    new Vector3d(
                            chunk.x() * Units.CHUNK_METRES,
                            FOCUS_HEIGHT_METRES,
                            chunk.z() * Units.CHUNK_METRES));
        }
    }
}
