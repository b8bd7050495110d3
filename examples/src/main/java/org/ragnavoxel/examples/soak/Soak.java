package org.ragnavoxel.examples.soak;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.core.random.Pcg32;
import org.ragnavoxel.destruction.DestructionCauses;
import org.ragnavoxel.engine.ActiveTerrain;
import org.ragnavoxel.net.ServerTerrain;
import org.ragnavoxel.streaming.ChunkStreamer;
import org.ragnavoxel.voxel.ChunkCoord;
import org.ragnavoxel.voxel.Units;
import org.ragnavoxel.voxel.VoxelVolume;
import org.ragnavoxel.voxel.chunks.Chunk;
import org.ragnavoxel.world.Author;
import org.ragnavoxel.world.ChangeSet;

/**
 * Three players who travel and act at random. A seed fixes their choices, but not how those overlap
 * with the workers and the network.
 */
final class Soak implements AutoCloseable {
    private static final double NEAR_METRES = 24;
    private static final double BESIDE_METRES = 12;
    private static final double FAR_METRES = 256;
    private static final int WATCHED_CHUNKS = 2;
    private static final int MOST_FLOW_STEPS = (int) (300 / Party.STEP_SECONDS);

    /** Navigation keeps what it has read for a minute after its last agent has gone. */
    private static final double APART_SECONDS = 65;

    /** Unused collider tiles are freed within this. */
    private static final int IDLE_STEPS = (int) (6 / Party.STEP_SECONDS);

    private static final int STEPS_AFTER_COLLECTING = (int) (2 / Party.STEP_SECONDS);

    final Party party;
    final Audit audit;

    private final Host host;
    private final Land land;
    private final Faults faults;
    private final Pcg32 random;
    private final Tally tally = new Tally();
    private final Activities activities;
    private final QuickSaver quick;
    private final List<Vector3d> sites = new ArrayList<>();
    private Vector3dc site;

    /** Starts the engines, and lets the guests join. */
    Soak(Options options, Land land, Path save, Watchdog watchdog, Faults faults) {
        this.land = land;
        this.faults = faults;
        site = land.home();
        random = new Pcg32(options.seed);
        host = new Host(options.settings(), land, save);
        var guests = List.of(new Guest("Ada", land, faults), new Guest("Ben", land, faults));
        party = new Party(host, guests, watchdog, tally);
        host.start();
        guests.forEach(Guest::start);
        audit = new Audit(party, land, faults, tally);
        activities = new Activities(party, audit, land, random, tally, this::sometimesInterrupt);
        List<Rewindable> ledgers = new ArrayList<>(audit.ledgers());
        ledgers.add(this::markSite);
        quick = new QuickSaver(host.world(), ledgers);
        var _ =
                host.world()
                        .resource(ActiveTerrain.class)
                        .subscribe(terrain -> terrain.subscribe(this::countCollapses));
        // The first frame compiles the shaders, which no guest should have to wait for.
        party.draw();
        party.assemble();
    }

    /** Asks for a save, travels, works there and checks. The first visit has some of everything. */
    void playOnce() {
        boolean first = sites.isEmpty();
        requestSave();
        teleport();
        if (first || random.nextBoolean()) {
            fly();
        }
        arrive();
        Map<ChunkCoord, Chunk> before = chunksAround();
        before.values().forEach(audit.chunks::revisit);

        if (first) {
            activities.furnish(site, 4);
            activities.dig(site);
            activities.collapse(site);
            activities.flood(site, false);
            quickSave();
            leave();
        } else {
            work();
        }
        // Otherwise they leave in the middle of it all, and the next check is somewhere else.
        if (first || random.nextInt(4) > 0) {
            rest();
            chunksAround().forEach((coord, chunk) -> confirm(before.get(coord), chunk));
        }
        if (quick.hasSlot() && (first || random.nextInt(4) == 0)) {
            quickLoad();
        }
    }

    /** Works on with no save and no check, so that closing has to save what is under way. */
    void playLast() {
        teleport();
        arrive();
        activities.furnish(site, 1);
        activities.dig(site);
    }

    /**
     * Lets all work end at the spawn point, so that readings of the memory can be compared. The
     * guests leave for a while, which frees the pieces and the ground that they have cached.
     *
     * @param judged whether the reading counts, and so is worth waiting for caches to expire
     */
    void restAtHome(boolean judged) {
        party.gather(land.home());
        host.camera().setRotation(0, 0);
        host.streamer().clearHistory(Author.GAME);
        host.server().players().forEach(player -> host.streamer().clearHistory(player.author()));
        host.streamer().saver().flush();
        party.settle();
        audit.checkWaterRests(MOST_FLOW_STEPS);
        audit.balanceWater();
        audit.chunks.digestAll();
        // The physics caches the ground that was left last, which is then the same each time.
        Vector3d beside = land.home().add(BESIDE_METRES, 0, 0, new Vector3d());
        beside.y = land.heightAt(beside.x, beside.z) + 1;
        party.pauseApart(judged ? APART_SECONDS : 0, beside);
        party.gather(land.home());
        party.stepUntil(
                "evicting far chunks",
                () -> party.streamers().stream().noneMatch(this::holdsFarChunks));
        party.steps(IDLE_STEPS);
        // Caches with weak keys empty in the steps after a collection.
        System.gc();
        party.steps(STEPS_AFTER_COLLECTING);
        party.draw();
    }

    /** Returns the heap that the streamers count as theirs. Each must keep to its budget. */
    long streamingBytes() {
        long sum = 0;
        for (ChunkStreamer streamer : party.streamers()) {
            long bytes = streamer.stats().memoryBytes();
            if (bytes > streamer.config().memoryBudgetBytes()) {
                faults.add(
                        "A streamer at rest takes "
                                + (bytes >> 20)
                                + " MiB, which is over its budget");
            }
            sum += bytes;
        }
        return sum;
    }

    String tally() {
        return "%s, %d pieces, %d chunks repaired"
                .formatted(
                        tally,
                        host.physics().stats().piecesBroken(),
                        host.world().resource(ServerTerrain.class).repairs());
    }

    @Override
    public void close() {
        party.close();
    }

    private boolean holdsFarChunks(ChunkStreamer streamer) {
        return streamer.snapshot().changedChunks().stream()
                .filter(
                        at ->
                                new Vector3d(at.x(), at.y(), at.z())
                                                .mul(Units.CHUNK_METRES)
                                                .distance(land.home())
                                        > FAR_METRES)
                .flatMap(at -> streamer.snapshot(at).stream())
                .anyMatch(chunk -> chunk.voxels().uniformId() == VoxelVolume.MIXED);
    }

    private void work() {
        for (int left = random.nextInt(1, 4); left > 0; left--) {
            activities.furnish(site, random.nextInt(4));
            activities.dig(site);
            if (random.nextInt(3) == 0) {
                activities.collapse(site);
            }
            if (random.nextInt(4) == 0) {
                activities.awaitEdits();
                audit.balanceWater();
                activities.flood(site, random.nextBoolean());
            }
        }
    }

    /** Brings the others to the ground under the camera. */
    private void arrive() {
        Vector3dc eye = host.camera().position();
        sites.add(new Vector3d(eye.x(), land.heightAt(eye.x(), eye.z()), eye.z()));
        site = sites.getLast();
        host.camera().setRotation(random.nextDouble(7), -0.4);
        gather();
    }

    private void gather() {
        party.gather(site.add(0, 2, 0, new Vector3d()));
        party.stepUntil("streaming", () -> host.streamer().settled(NEAR_METRES));
    }

    /** Lets things come to rest, and checks everything. The pieces may stay loose. */
    private void rest() {
        party.guests.forEach(guest -> guest.walkTo(null));
        party.assemble();
        activities.awaitEdits();
        party.steps(random.nextInt(90));
        if (random.nextInt(3) > 0) {
            host.physics().flushDebris();
        }
        activities.awaitEdits();
        activities.awaitWater();
        audit.checkAt(site);
    }

    @SuppressWarnings("ReferenceEquality") // An edit makes a new volume.
    private void confirm(@Nullable Chunk old, Chunk chunk) {
        if (old != null && old.voxels() != chunk.voxels()) {
            audit.chunks.confirm(chunk);
        }
    }

    private void sometimesInterrupt() {
        switch (random.nextInt(32)) {
            case 0, 1, 2 -> requestSave();
            case 3 -> quickSave();
            case 4 -> leave();
            case 5, 6, 7, 8 -> party.invite();
            default -> {}
        }
    }

    private void leave() {
        party.guests.get(random.nextInt(party.guests.size())).client().disconnect();
    }

    private void requestSave() {
        party.expect(host.streamer().saver().save());
        tally.add(Tally.Count.SAVES);
    }

    private void quickSave() {
        if (!quick.isSaving()) {
            party.expect(quick.save());
            tally.add(Tally.Count.QUICK_SAVES);
        }
    }

    /** Goes back to the slot and to its site, and checks everything there. */
    private void quickLoad() {
        party.stepUntil("quick-saving", () -> !quick.isSaving());
        quick.load();
        tally.add(Tally.Count.QUICK_LOADS);
        gather();
        chunksAround().values().forEach(audit.chunks::revisit);
        rest();
    }

    private Runnable markSite() {
        Vector3dc marked = site;
        return () -> site = marked;
    }

    private void countCollapses(ChangeSet changes) {
        if (changes.cause().equals(DestructionCauses.COLLAPSE)) {
            tally.add(Tally.Count.COLLAPSES);
        }
    }

    /** Goes back to earlier work, or up to 3 km from zero, or up to 3,000 km. */
    private void teleport() {
        int choice = random.nextInt(5);
        double reach = choice == 4 ? 3e6 : 3e3;
        Vector3d to =
                choice < 2 && !sites.isEmpty()
                        ? sites.get(random.nextInt(sites.size()))
                        : new Vector3d(
                                random.nextDouble(-reach, reach),
                                0,
                                random.nextDouble(-reach, reach));
        host.camera().setPosition(to.x, land.heightAt(to.x, to.z) + 2, to.z);
        tally.add(Tally.Count.TELEPORTS);
        party.steps(random.nextInt(1, 30));
    }

    private void fly() {
        double yaw = random.nextDouble(2 * Math.PI);
        double turn = random.nextDouble(-0.01, 0.01);
        double stride = random.nextDouble(10, 150) * Party.STEP_SECONDS;
        double height = random.nextDouble(3, 60);
        var at = new Vector3d(host.camera().position());
        for (int left = random.nextInt(60, 360); left > 0; left--) {
            yaw += turn;
            at.add(-Math.sin(yaw) * stride, 0, -Math.cos(yaw) * stride);
            host.camera()
                    .setPosition(at.x, land.heightAt(at.x, at.z) + height, at.z)
                    .setRotation(yaw, -0.2);
            party.steps(1);
        }
        tally.add(Tally.Count.FLIGHTS);
    }

    /** Returns the chunks around the site that are at hand in full detail. */
    private Map<ChunkCoord, Chunk> chunksAround() {
        ChunkCoord centre =
                ChunkCoord.ofVoxel(
                        Units.voxelAt(site.x()), Units.voxelAt(site.y()), Units.voxelAt(site.z()));
        Map<ChunkCoord, Chunk> chunks = new HashMap<>();
        for (int x = -WATCHED_CHUNKS; x <= WATCHED_CHUNKS; x++) {
            for (int y = -WATCHED_CHUNKS; y <= WATCHED_CHUNKS; y++) {
                for (int z = -WATCHED_CHUNKS; z <= WATCHED_CHUNKS; z++) {
                    var coord = new ChunkCoord(centre.x() + x, centre.y() + y, centre.z() + z);
                    host.streamer().snapshot(coord).ifPresent(chunk -> chunks.put(coord, chunk));
                }
            }
        }
        return chunks;
    }
}
