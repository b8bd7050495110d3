package org.ragnavoxel.examples.soak;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.ragnavoxel.examples.soak.SoakTest.LAND;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.regex.Pattern;
import org.joml.Vector3d;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.ragnavoxel.destruction.DestructionCauses;
import org.ragnavoxel.ecs.Entity;
import org.ragnavoxel.ecs.World;
import org.ragnavoxel.liquid.LiquidFlow;
import org.ragnavoxel.liquid.LiquidSource;
import org.ragnavoxel.objects.Transform;
import org.ragnavoxel.physics.Collider;
import org.ragnavoxel.physics.Debris;
import org.ragnavoxel.physics.RigidBody;
import org.ragnavoxel.saving.SavedEntities;
import org.ragnavoxel.storage.WorldStore;
import org.ragnavoxel.voxel.ChunkCoord;
import org.ragnavoxel.voxel.Palette;
import org.ragnavoxel.voxel.Region;
import org.ragnavoxel.voxel.VolumeBuilder;
import org.ragnavoxel.voxel.chunks.Chunk;
import org.ragnavoxel.voxel.primitives.Primitive;
import org.ragnavoxel.world.Edit;
import org.ragnavoxel.world.VoxelWorld;

/** Each of the soak's checks is shown a fault of the kind that it is there for. */
class SoakChecksTest {
    private final Faults faults = new Faults(_ -> {});

    /** One party serves for all, since starting it is what takes time. */
    @Test
    void faultsThatArePlantedInARunningGameAreFound(@TempDir Path save) {
        var options = new Options();
        options.parser().parseArgs("--headless", "--size=64x36");
        Audit audit;
        try (var watchdog = new Watchdog(Duration.ofMinutes(10), faults::add);
                var soak = new Soak(options, LAND, save, watchdog, faults)) {
            audit = soak.audit;
            soak.party.gather(LAND.home());
            Entity prop = createProp(soak, 1);
            soak.audit.props.record(prop);
            soak.party.host.physics().blast(new Vector3d(8, 4, 8), 0.4);
            World world = soak.party.host.world();
            soak.party.stepUntil("blasting", () -> SolidLedger.inPieces(world) > 0);
            audit.checkAt(LAND.home());
            assertEquals(List.of(), faults.all());

            undoFromAfar(soak);
            spoilAClient(soak);
            spoilTheProps(soak, prop);
            sinkABody(soak);
            loseVoxels(soak);
            soak.party.playerOf(soak.party.guests.getLast()).orElseThrow().kick("For the test");
            soak.party.stepUntil("kicking", () -> has(faults.all(), "has lost the connection"));
        }
        audit.compareWithSave(save);
        assertHas(faults.all(), "In the save, prop 1, .* is lost");
        assertHas(faults.all(), "In the save, prop 2, .* should not exist");
        assertHas(faults.all(), "In the save, pieces have");
    }

    @Test
    void theLedgerFindsOneWrongVoxelAndAMissingChunk(@TempDir Path save) {
        var ledger = new Ledger(LAND.source(), faults);
        for (int x = 0; x < 3; x++) {
            ledger.record(Chunk.of(ground(x).build()));
        }
        Chunk wrong = Chunk.of(ground(1).set(1500, 77, 900, Palette.AIR).build());
        try (var store = WorldStore.open(save)) {
            store.writeChunks(List.of(Chunk.of(ground(0).build()), wrong), 1);
        }
        ledger.confirm(wrong);
        ledger.revisit(wrong);
        assertTrue(ledger.compareWithSave(save).startsWith("The save differs"));
        assertEquals(
                Set.of(
                        wrong.coord() + " has changed unannounced",
                        wrong.coord() + " came back changed",
                        wrong.coord() + " differs in the save",
                        new ChunkCoord(2, 0, 0) + " is missing from the save"),
                Set.copyOf(faults.all()));
    }

    @ParameterizedTest
    @EnumSource
    void warmingUpAndASpikeAreNoGrowthButASlopeIs(MemoryLog.Gauge gauge) {
        assertEquals(0, faultsOf(gauge, 90, 200, 290, 300, 310, 305, 500, 300, 312));
        assertEquals(1, faultsOf(gauge, 300, 320, 340, 360, 380, 400, 420, 440, 460));
    }

    @Test
    void leaksOfHeapAndOfThreadsAreFound() throws IOException {
        var log = new MemoryLog();
        List<byte[]> leak = new ArrayList<>();
        var end = new CompletableFuture<Boolean>();
        try {
            for (int i = 0; i < MemoryLog.LEAST_READINGS; i++) {
                leak.add(new byte[48 << 20]);
                for (int j = 0; j < 16 + Runtime.getRuntime().availableProcessors(); j++) {
                    Thread.ofPlatform().name("ragna-step-1").start(end::join);
                    Thread.ofPlatform().start(end::join);
                }
                log.measure(() -> 1 << 20);
            }
        } finally {
            end.complete(true);
        }
        assertHas(log.faults(), "other heap grow");
        assertHas(log.faults(), "other threads grow");
        assertHas(log.faults(), "The pools have had");
        assertEquals(MemoryLog.LEAST_READINGS, leak.size());
    }

    @Test
    void anErrorInTheLogAndAThreadThatDiesAreFaults() throws InterruptedException {
        var log = new LogWatch(faults);
        try {
            System.getLogger("org.ragnavoxel.examples").log(System.Logger.Level.WARNING, "Planted");
            Thread.ofPlatform()
                    .start(
                            () -> {
                                throw new IllegalStateException("Planted");
                            })
                    .join();
        } finally {
            log.close();
        }
        assertHas(faults.all(), "has logged: Planted");
        assertHas(faults.all(), "has logged: A thread has died");
    }

    @Test
    void aHangIsReportedWithEveryThreadsStack() {
        var report = new CompletableFuture<String>();
        try (var _ = new Watchdog(Duration.ofMillis(1), report::complete)) {
            assertHas(List.of(report.join()), "hangs while starting.*aHangIsReported");
        }
    }

    /** An undo removes unloaded pieces without loading them, which is no fault. */
    private void undoFromAfar(Soak soak) {
        Host host = soak.party.host;
        SolidLedger solids = soak.audit.solids;
        var away = new Vector3d(2000, 6, 0);
        soak.party.stepUntil("breaking", host.physics()::settled);
        soak.party.gather(away);
        soak.party.stepUntil("unloading", () -> SolidLedger.inPieces(host.world()) == 0);
        long atHome = solids.unloaded();
        host.streamer().checkpoint();
        host.physics().blast(new Vector3d(2008, 4, 8), 0.4);
        soak.party.stepUntil(
                "blasting",
                () -> SolidLedger.inPieces(host.world()) > 0 && host.physics().settled());
        soak.party.gather(LAND.home());
        soak.party.stepUntil(
                "going home",
                () -> SolidLedger.inPieces(host.world()) == atHome && solids.unloaded() > 0);
        assertTrue(host.streamer().undo());
        soak.party.stepUntil("undoing", () -> solids.unloaded() == 0);
        soak.audit.checkAt(LAND.home());
        assertEquals(List.of(), faults.all());
    }

    private static void spoilAClient(Soak soak) {
        Guest guest = soak.party.guests.getFirst();
        ReplicaCheck check = soak.audit.replicaOf(guest);
        World world = guest.world();
        Entity copy = world.query(Prop.class).entities().getFirst();
        Transform place = world.get(copy, Transform.class);
        world.set(copy, Transform.at(place.position().add(1, 0, 0)));
        assertHas(check.entities(), "prop 1, .* is 1.00 m off");
        world.set(copy, new Prop(1, 7, Entity.NONE, 0));
        assertHas(check.entities(), "prop 1, revision 0, .* is missing");
        assertHas(check.entities(), "prop 1, revision 7, .* is surplus");

        // With no step between, the host has not heard of this.
        soak.party.expect(guest.resource(VoxelWorld.class).setVoxel(64, 200, 64, Palette.AIR));
        assertHas(check.voxels(new Tally()), "has other voxels");
    }

    private static void spoilTheProps(Soak soak, Entity prop) {
        World world = soak.party.host.world();
        Entity twin = createProp(soak, 1);
        assertHas(soak.audit.differencesOfProps(LAND.home()), "is there twice");
        world.destroy(twin);
        world.set(prop, new Prop(1, 1, Entity.NONE, 0));
        assertHas(soak.audit.differencesOfProps(LAND.home()), "should be prop 1, revision 0");
        world.set(prop, new Prop(1, 0, createProp(soak, 2), 0));
        assertHas(soak.audit.differencesOfProps(LAND.home()), "has a wrong reference");
        world.destroy(prop);
        assertHas(soak.audit.differencesOfProps(LAND.home()), "prop 1, .* is lost");
    }

    private void sinkABody(Soak soak) {
        World world = soak.party.host.world();
        RigidBody ball = RigidBody.builder(Collider.sphere(0.1)).kinematic(true).build();
        Entity body = world.create(Transform.at(2, 2, 2), ball);
        soak.party.stepUntil("burying", () -> has(soak.audit.ground.buried(), "2.0 m under"));
        var gap = Primitive.box(new Vector3d(2), new Vector3d(0.4, 0.1, 0.4), Palette.AIR);
        soak.party.host.streamer().stamp(gap).join();
        assertEquals(List.of(), soak.audit.ground.buried());
        world.set(body, Transform.at(2, -200, 2));
        soak.party.stepUntil("falling", () -> has(faults.all(), "204.0 m under the ground"));
        world.destroy(body);
    }

    private void loseVoxels(Soak soak) {
        Host host = soak.party.host;
        // No edit of destruction makes air and no piece.
        Edit hole = Edit.setVoxel(128, 200, 64, Palette.AIR).because(DestructionCauses.FRACTURE);
        host.streamer().submit(hole).join();
        soak.party.steps(2);
        assertHas(faults.all(), "^1 solid voxels are lost");

        // Water that comes from no source
        host.streamer().setVoxel(128, 200, 64, LAND.water()).join();
        host.streamer().publish();
        assertHas(soak.audit.water.differences(), "^-1 voxels of water are lost");

        World world = host.world();
        Entity spring = world.create(Transform.at(6, 5, 2), new LiquidSource("water", 0.1));
        LiquidFlow flow = world.resource(LiquidFlow.class);
        soak.party.stepUntil("pouring", () -> flow.ledger().fromSources() > 0);
        soak.audit.checkWaterRests(3);
        assertHas(faults.all(), "does not come to rest");
        world.destroy(spring);

        // A piece that is said to be unloaded, and then is not saved
        var _ =
                SavedEntities.of(world)
                        .onUnload(
                                root -> {
                                    if (world.has(root, Debris.class)) {
                                        world.destroy(root);
                                    }
                                });
    }

    private static Entity createProp(Soak soak, int id) {
        return soak.party
                .host
                .world()
                .create(Transform.at(LAND.home()), new Prop(id, 0, Entity.NONE, 0));
    }

    private static int faultsOf(MemoryLog.Gauge gauge, long... readings) {
        var log = new MemoryLog();
        Arrays.stream(readings).forEach(reading -> log.add(gauge, reading));
        return log.faults().size();
    }

    private static VolumeBuilder ground(int chunkX) {
        Region chunk = Region.ofChunk(new ChunkCoord(chunkX, 0, 0), 0);
        return new VolumeBuilder(LAND.source().palette(), chunk).fillBelow(3, 1);
    }

    private static boolean has(List<String> found, String pattern) {
        return found.stream().anyMatch(Pattern.compile(pattern, Pattern.DOTALL).asPredicate());
    }

    private static void assertHas(List<String> found, String pattern) {
        assertTrue(has(found, pattern), () -> pattern + " is not in " + found);
    }
}
