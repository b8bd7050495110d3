package org.ragnavoxel.examples;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.IntStream;
import org.joml.Vector3d;
import org.joml.Vector3i;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.ragnavoxel.ecs.Entity;
import org.ragnavoxel.ecs.World;
import org.ragnavoxel.ecs.data.ByteString;
import org.ragnavoxel.ecs.data.ComponentRegistry;
import org.ragnavoxel.ecs.data.EntityFormat;
import org.ragnavoxel.objects.Transform;
import org.ragnavoxel.physics.Debris;
import org.ragnavoxel.physics.Physics;
import org.ragnavoxel.saving.SavedEntities;
import org.ragnavoxel.storage.WorldStore;
import org.ragnavoxel.streaming.ChunkStreamer;
import org.ragnavoxel.streaming.Focus;
import org.ragnavoxel.streaming.StreamingConfig;
import org.ragnavoxel.terrain.HeightBand;
import org.ragnavoxel.terrain.TerrainSource;
import org.ragnavoxel.voxel.ChunkCoord;
import org.ragnavoxel.voxel.Material;
import org.ragnavoxel.voxel.Palette;
import org.ragnavoxel.voxel.Region;
import org.ragnavoxel.voxel.Units;
import org.ragnavoxel.voxel.VolumeBuilder;

/**
 * Kills a game that blasts and moves entities with SIGKILL. The properties ragna.kills and
 * ragna.killSeed make longer runs.
 */
class GameKillTest {
    /** Walks between places that are loaded and unloaded in turn. */
    record Walker(int number, int moves, Entity friend) {}

    /**
     * What the game had when a commit was taken: solid voxels beyond the generated ones, and moves.
     */
    record Ledger(int frame, long voxels, long moves) {}

    private static final int KILLS_A_SAVE = 10;
    private static final int WALKERS = 200;
    private static final int PLACES = 4;
    private static final double PLACES_APART = 200;
    private static final long VOXELS_A_CHUNK = 1L << (3 * Units.CHUNK_LEVEL);
    private static final String ACKNOWLEDGED = "acknowledged ";
    private static final Palette PALETTE =
            Palette.of(Material.of("ground", 0x556B2F), Material.of("stone", 0x808080));

    record Flat(Palette palette) implements TerrainSource {
        @Override
        public void generate(VolumeBuilder out) {
            out.fillBelow(0, 1);
        }

        @Override
        public HeightBand columnBand(Region columns) {
            return new HeightBand(-1, 1);
        }
    }

    /** A server on a save. One focus stays where the blasts are, so every piece is loaded. */
    static final class Game implements AutoCloseable {
        final World world = new World();
        final WorldStore store;
        final ChunkStreamer streamer;
        final Physics physics;
        final Entity ledger;

        private long terrainVoxels;
        private long moves;
        private int frame;

        Game(Path save) {
            ComponentRegistry.of(world).register("walker", Walker.class);
            ComponentRegistry.of(world).register("ledger", Ledger.class);
            store = WorldStore.open(save);
            var config =
                    StreamingConfig.builder()
                            .rings(4, 16, 20, 24)
                            .voxelHeightMetres(4)
                            .saveSeconds(0.05)
                            .build();
            streamer = new ChunkStreamer(new Flat(PALETTE), config, store);
            physics = new Physics(world).attach(streamer);
            physics.configure(physics.config().withMaxDebris(60));
            SavedEntities.of(world).setRadiusMetres(80);
            ledger = SavedEntities.of(world).global("ledger", this::begin);
            for (ChunkCoord coord : store.chunks()) {
                long air =
                        store.read(coord, 0).blocks().stream()
                                .mapToLong(block -> block.count(Palette.AIR))
                                .sum();
                terrainVoxels += (coord.y() < 0 ? 0 : VOXELS_A_CHUNK) - air;
            }
            streamer.addFocus(new Vector3d(8, 2, 8));
            streamer.awaitSettled(world);
        }

        public static void main(String[] args) {
            new Game(Path.of(args[0])).play(new SplittableRandom(Long.parseLong(args[1])));
        }

        long voxels() {
            long[] loose = {0};
            world.query(Debris.class).forEach(piece -> loose[0] += piece.voxels());
            return terrainVoxels + loose[0];
        }

        private Entity begin() {
            Entity friend = Entity.NONE;
            for (int number = 0; number < WALKERS; number++) {
                friend = world.create(new Walker(number, 0, friend), Transform.at(8, 1, 8));
            }
            return world.create(new Ledger(0, 0, 0));
        }

        private void play(SplittableRandom random) {
            frame = world.get(ledger, Ledger.class).frame;
            moves = world.get(ledger, Ledger.class).moves;
            streamer.subscribe(
                    changes ->
                            changes.chunks().stream()
                                    .flatMap(chunk -> chunk.blocks().stream())
                                    .forEach(
                                            block ->
                                                    terrainVoxels +=
                                                            block.before().count(Palette.AIR)
                                                                    - block.after()
                                                                            .count(Palette.AIR)));
            SavedEntities.of(world)
                    .beforeSave(() -> world.set(ledger, new Ledger(frame, voxels(), moves)));
            Focus roamer = streamer.addFocus(new Vector3d());
            while (true) {
                int now = ++frame;
                if (now % 8 == 0) {
                    wreck(random);
                    roamer.setPosition(somewhere(random));
                }
                walk(random);
                physics.step(1.0 / 60);
                physics.update();
                if (now % 4 == 0) {
                    var _ =
                            streamer.saver()
                                    .save()
                                    .thenRun(() -> System.out.println(ACKNOWLEDGED + now));
                }
                streamer.update(world);
                physics.awaitSettled();
            }
        }

        /** Builds a post, and blasts it in two. */
        private void wreck(SplittableRandom random) {
            var foot = new Vector3i(384 + 32 * random.nextInt(8), 0, 384 + 32 * random.nextInt(8));
            streamer.fillBox(foot, new Vector3i(foot).add(16, 96, 16), 2).join();
            physics.blast(new Vector3d(foot).add(8, 40, 8).div(Units.VOXELS_PER_METRE), 0.25);
        }

        private void walk(SplittableRandom random) {
            for (Entity entity : world.query(Walker.class).entities()) {
                if (random.nextInt(10) == 0) {
                    Walker walker = world.get(entity, Walker.class);
                    world.set(entity, new Walker(walker.number, walker.moves + 1, walker.friend));
                    world.set(entity, Transform.at(somewhere(random)));
                    moves++;
                }
            }
        }

        private static Vector3d somewhere(SplittableRandom random) {
            return new Vector3d(PLACES_APART * random.nextInt(PLACES) + random.nextInt(32), 1, 8);
        }

        @Override
        public void close() {
            physics.close();
            streamer.close();
            world.close();
            store.close();
        }
    }

    @Test
    @Timeout(value = 2, unit = TimeUnit.HOURS)
    void everyAcknowledgedVoxelIsThereAndEachEntityExactlyOnce(@TempDir Path temp)
            throws IOException {
        var random = new SplittableRandom(Long.getLong("ragna.killSeed", 1));
        int pieces = 0;
        for (int kill = 0; kill < Integer.getInteger("ragna.kills", 20); kill++) {
            Path save = temp.resolve("save" + kill / KILLS_A_SAVE);
            int acknowledged;
            try (var game = new ChildJvm(Game.class, save.toString(), "" + random.nextLong())) {
                for (int left = 1 + random.nextInt(8); left > 0; left--) {
                    game.await(ACKNOWLEDGED);
                }
                // The moment of the kill is the input, so this is no wait for anything.
                LockSupport.parkNanos(random.nextLong(200_000_000));
                game.kill();
                acknowledged =
                        game.finish().stream()
                                .filter(line -> line.matches(ACKNOWLEDGED + "\\d+"))
                                .mapToInt(
                                        line ->
                                                Integer.parseInt(
                                                        line.substring(ACKNOWLEDGED.length())))
                                .max()
                                .orElseThrow();
            }
            pieces += verify(save, acknowledged);
        }
        assertTrue(pieces > 0, "No save had a loose piece");
    }

    /** Returns how many loose pieces the save has. */
    private static int verify(Path save, int acknowledged) {
        try (Game game = new Game(save)) {
            World world = game.world;
            Ledger ledger = world.get(game.ledger, Ledger.class);
            assertTrue(ledger.frame >= acknowledged, ledger + " is before " + acknowledged);
            assertEquals(ledger.voxels, game.voxels());
            assertEquals(WALKERS, storedWalkers(game.store));

            for (int place = 1; place < PLACES; place++) {
                game.streamer.addFocus(new Vector3d(PLACES_APART * place, 1, 8));
            }
            game.streamer.awaitSettled(world);
            List<Walker> walkers =
                    world.query(Walker.class).entities().stream()
                            .map(entity -> world.get(entity, Walker.class))
                            .sorted(Comparator.comparingInt(Walker::number))
                            .toList();
            assertEquals(
                    IntStream.range(0, WALKERS).boxed().toList(),
                    walkers.stream().map(Walker::number).toList());
            assertEquals(ledger.moves, walkers.stream().mapToLong(Walker::moves).sum());
            for (Walker walker : walkers.subList(1, WALKERS)) {
                assertEquals(walker.number - 1, world.get(walker.friend, Walker.class).number);
            }
            return world.query(Debris.class).count();
        }
    }

    /** Loading would hide a second copy of an entity, so this counts in the records themselves. */
    private static long storedWalkers(WorldStore store) {
        String kind = "ragnavoxel:entities";
        return store.recordChunks(kind).stream()
                .flatMap(
                        coord ->
                                EntityFormat.decode(
                                        store.readRecord(kind, coord).orElseThrow(),
                                        digest ->
                                                ByteString.of(
                                                        store.readRecord(kind + "/" + digest, coord)
                                                                .orElseThrow()))
                                        .stream())
                .flatMap(entity -> entity.components().stream())
                .filter(component -> component.name().equals("walker"))
                .count();
    }
}
