package org.ragnavoxel.examples.soak;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.BooleanSupplier;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.ragnavoxel.app.Application;
import org.ragnavoxel.app.ApplicationSettings;
import org.ragnavoxel.core.random.Pcg32;
import org.ragnavoxel.physics.Blast;
import org.ragnavoxel.storage.WorldStore;
import org.ragnavoxel.voxel.ChunkCoord;
import org.ragnavoxel.voxel.Palette;
import org.ragnavoxel.voxel.Units;
import org.ragnavoxel.voxel.chunks.Chunk;
import org.ragnavoxel.voxel.primitives.Primitive;

/** A player who acts at random. A seed fixes the actions, but not how they overlap with workers. */
final class Soak extends Application {
    private static final double STEP_SECONDS = ApplicationSettings.defaults().fixedStepSeconds();
    private static final double NEAR_METRES = 24;
    private static final int WATCHED_CHUNKS = 2;
    private static final int DEBRIS_CHUNKS = 4;

    private final Path save;
    private final Ledger ledger;
    private final Land land;
    private final Pcg32 random;
    private final List<Vector3d> sites = new ArrayList<>();
    private final List<CompletableFuture<?>> pending = new ArrayList<>();
    private boolean running = true;
    private long nextDrawNanos = System.nanoTime();
    private int frames;
    private int flights;
    private int teleports;
    private int stamps;
    private int blasts;
    private int saves;

    Soak(Options options, Land land, Path save, Ledger ledger) {
        super(options.settings());
        this.save = save;
        this.ledger = ledger;
        this.land = land;
        random = new Pcg32(options.seed);
    }

    @Override
    protected void onStart() {
        stream(land.source(), land.config().apply(renderer().quality()), WorldStore.open(save));
        camera().setPosition(land.home());
    }

    /** Returns false once the window was closed or the program interrupted. */
    boolean isRunning() {
        return running;
    }

    /** Asks for a save, travels, and works there. Nothing asks for that work to be saved. */
    void playOnce() {
        requestSave();
        teleport();
        if (flights == 0 || random.nextBoolean()) {
            fly();
        }
        work();
    }

    /** Lets all work end at the spawn point, so that readings of the memory can be compared. */
    void restAtHome() {
        camera().setPosition(land.home()).setRotation(0, 0);
        streamer().saver().flush();
        running &= awaitSettled() && frame(STEP_SECONDS);
    }

    /** Digs, builds and blasts around the camera, and enters what has changed in the ledger. */
    private void work() {
        Vector3dc eye = camera().position();
        Vector3d site = new Vector3d(eye.x(), land.heightAt(eye.x(), eye.z()), eye.z());
        sites.add(site);
        camera().setPosition(site.x, site.y + 2, site.z).setRotation(random.nextDouble(7), -0.4);
        stepUntil(() -> streamer().settled(NEAR_METRES));
        Map<ChunkCoord, Chunk> before = chunksAround(site);
        before.values().forEach(ledger::revisit);

        for (int left = random.nextInt(2, 9); left > 0; left--) {
            int id =
                    random.nextInt(4) > 0
                            ? Palette.AIR
                            : random.nextInt(1, streamer().palette().size());
            pending.add(streamer().stamp(Primitive.sphere(near(site), radius(), id)));
            stamps++;
            steps(random.nextInt(10));
            if (random.nextInt(6) == 0) {
                requestSave();
            }
        }
        for (int left = random.nextInt(1, 3); left > 0; left--) {
            physics().blast(Blast.at(near(site), radius()));
            blasts++;
            steps(random.nextInt(20));
        }
        stepUntil(() -> streamer().stats().editsShown() && physics().settled());
        steps(random.nextInt(90));
        physics().flushDebris();
        stepUntil(() -> streamer().stats().editsShown());

        Map<ChunkCoord, Chunk> after = chunksAround(site);
        ChunkCoord centre = chunkOf(site);
        ledger.forget(coord -> apart(coord, centre) <= DEBRIS_CHUNKS && !after.containsKey(coord));
        after.forEach(
                (coord, chunk) -> {
                    Chunk old = before.get(coord);
                    if (old != null && mayDiffer(old, chunk)) {
                        ledger.record(chunk);
                    }
                });
    }

    String tally() {
        return "%d frames, %d teleports, %d flights, %d stamps, %d blasts, %d pieces, %d saves"
                .formatted(
                        frames,
                        teleports,
                        flights,
                        stamps,
                        blasts,
                        physics().stats().piecesBroken(),
                        saves);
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
        camera().setPosition(to.x, land.heightAt(to.x, to.z) + 2, to.z);
        teleports++;
        steps(random.nextInt(1, 30));
    }

    private void fly() {
        double yaw = random.nextDouble(2 * Math.PI);
        double turn = random.nextDouble(-0.01, 0.01);
        double stride = random.nextDouble(10, 150) * STEP_SECONDS;
        double height = random.nextDouble(3, 60);
        var at = new Vector3d(camera().position());
        for (int left = random.nextInt(60, 360); left > 0; left--) {
            yaw += turn;
            at.add(-Math.sin(yaw) * stride, 0, -Math.cos(yaw) * stride);
            camera().setPosition(at.x, land.heightAt(at.x, at.z) + height, at.z)
                    .setRotation(yaw, -0.2);
            steps(1);
        }
        flights++;
    }

    private void requestSave() {
        pending.add(streamer().saver().save());
        saves++;
    }

    private double radius() {
        return land.editMetres() * random.nextDouble(0.2, 1);
    }

    private Vector3d near(Vector3dc site) {
        return new Vector3d(
                        random.nextDouble(-4, 4),
                        land.editMetres() * random.nextDouble(-0.75, 0.5),
                        random.nextDouble(-4, 4))
                .add(site);
    }

    /** Returns the chunks that are at hand in full detail. */
    private Map<ChunkCoord, Chunk> chunksAround(Vector3dc site) {
        ChunkCoord centre = chunkOf(site);
        Map<ChunkCoord, Chunk> chunks = new HashMap<>();
        for (int x = -WATCHED_CHUNKS; x <= WATCHED_CHUNKS; x++) {
            for (int y = -WATCHED_CHUNKS; y <= WATCHED_CHUNKS; y++) {
                for (int z = -WATCHED_CHUNKS; z <= WATCHED_CHUNKS; z++) {
                    var coord = new ChunkCoord(centre.x() + x, centre.y() + y, centre.z() + z);
                    streamer().snapshot(coord).ifPresent(chunk -> chunks.put(coord, chunk));
                }
            }
        }
        return chunks;
    }

    private void stepUntil(BooleanSupplier done) {
        do {
            streamer().awaitWork();
            physics().awaitWork();
            steps(1);
        } while (!done.getAsBoolean());
    }

    /** Draws for a quarter of the time at most, so that a software driver leaves time to play. */
    private void steps(int count) {
        for (int i = 0; i < count; i++) {
            long start = System.nanoTime();
            if (start - nextDrawNanos >= 0) {
                running &= frame(STEP_SECONDS);
                renderer().flush();
                nextDrawNanos = start + 4 * (System.nanoTime() - start);
                frames++;
            } else {
                running &= step(STEP_SECONDS);
            }
            pending.removeIf(Soak::hasSucceeded);
        }
    }

    /** Throws what the future has failed with. */
    private static boolean hasSucceeded(CompletableFuture<?> future) {
        if (future.isCompletedExceptionally()) {
            throw new IllegalStateException("A stamp or a save failed", future.exceptionNow());
        }
        return future.isDone();
    }

    @SuppressWarnings("ReferenceEquality") // An edit makes a new volume.
    private static boolean mayDiffer(Chunk one, Chunk other) {
        return one.voxels() != other.voxels();
    }

    private static ChunkCoord chunkOf(Vector3dc metres) {
        return ChunkCoord.ofVoxel(
                Units.voxelAt(metres.x()), Units.voxelAt(metres.y()), Units.voxelAt(metres.z()));
    }

    private static int apart(ChunkCoord a, ChunkCoord b) {
        return Math.max(
                Math.abs(a.x() - b.x()),
                Math.max(Math.abs(a.y() - b.y()), Math.abs(a.z() - b.z())));
    }
}
