package org.ragnavoxel.examples.soak;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;
import org.joml.Vector3dc;
import org.ragnavoxel.app.ApplicationSettings;
import org.ragnavoxel.ecs.Entity;
import org.ragnavoxel.net.Avatars;
import org.ragnavoxel.net.ConnectionState;
import org.ragnavoxel.net.LocalPlayer;
import org.ragnavoxel.net.NetPlayer;
import org.ragnavoxel.net.ServerTerrain;
import org.ragnavoxel.objects.Transform;
import org.ragnavoxel.streaming.ChunkStreamer;

/** The host and its two guests, which one thread steps by turns. */
final class Party implements AutoCloseable {
    static final double STEP_SECONDS = ApplicationSettings.defaults().fixedStepSeconds();

    /** The network's limits go by the wall clock, so play is at most four times as fast as that. */
    private static final long LEAST_STEP_NANOS = (long) (STEP_SECONDS * 1e9 / 4);

    final Host host;
    final List<Guest> guests;

    private final Watchdog watchdog;
    private final Tally tally;
    private final List<CompletableFuture<?>> pending = new ArrayList<>();
    private final List<Runnable> afterStep = new ArrayList<>();
    private boolean running = true;
    private long nextDrawNanos = System.nanoTime();

    Party(Host host, List<Guest> guests, Watchdog watchdog, Tally tally) {
        this.host = host;
        this.guests = guests;
        this.watchdog = watchdog;
        this.tally = tally;
    }

    /** Returns false once the window was closed or the program interrupted. */
    boolean isRunning() {
        return running;
    }

    void afterEachStep(Runnable action) {
        afterStep.add(action);
    }

    /** Has a later step throw if a future fails. */
    void expect(CompletableFuture<?> future) {
        pending.add(future);
    }

    /** Returns a guest as the host's server knows it. */
    Optional<NetPlayer> playerOf(Guest guest) {
        return host.server().players().stream()
                .filter(player -> player.name().equals(guest.name()))
                .findFirst();
    }

    /** Has those join who are away, and returns at once. */
    void invite() {
        for (Guest guest : guests) {
            if (guest.client().state() == ConnectionState.DISCONNECTED) {
                guest.join(host.server());
                tally.add(Tally.Count.JOINS);
            }
        }
    }

    /** Waits until all are in the game. */
    void assemble() {
        invite();
        stepUntil("joining", () -> guests.stream().allMatch(Guest::isPlaying));
    }

    /**
     * Has the guests leave, lets some time pass at full speed with the host's avatar at a place,
     * and has them join.
     */
    void pauseApart(double seconds, Vector3dc place) {
        guests.forEach(guest -> guest.client().disconnect());
        stepUntil("leaving", () -> guests.stream().allMatch(guest -> playerOf(guest).isEmpty()));
        moveAvatars(place);
        for (int i = 0; i < seconds / STEP_SECONDS && running; i++) {
            running = host.step(STEP_SECONDS);
            guests.forEach(guest -> running &= guest.step(STEP_SECONDS));
        }
        assemble();
    }

    /** Returns the terrains of all three. */
    List<ChunkStreamer> streamers() {
        return Stream.concat(
                        Stream.of(host.streamer()),
                        guests.stream().map(guest -> guest.resource(ChunkStreamer.class)))
                .toList();
    }

    /** Teleports the camera and all avatars, and waits until the guests see that. */
    void gather(Vector3dc place) {
        host.camera().setPosition(place);
        guests.forEach(guest -> guest.walkTo(null));
        assemble();
        moveAvatars(place);
        stepUntil("arriving", () -> guests.stream().allMatch(this::hasCaughtUp));
    }

    /** Returns whether no guest waits for the host, and the host has no terrain left to send. */
    boolean isInStep() {
        return guests.stream().filter(Guest::isPlaying).allMatch(this::hasCaughtUp);
    }

    /** Steps until a condition holds. The watchdog ends a wait that does not. */
    void stepUntil(String task, BooleanSupplier done) {
        watchdog.begin(task);
        do {
            host.streamer().awaitWork();
            host.physics().awaitWork();
            step();
        } while (running && !done.getAsBoolean());
        watchdog.begin("going on after " + task);
    }

    void steps(int count) {
        for (int i = 0; i < count; i++) {
            watchdog.begin("playing");
            step();
        }
    }

    /** Lets all the host's work end, but for liquid that still flows. */
    void settle() {
        // The guests would give up on a host that takes no steps for a minute.
        stepUntil("settling", () -> host.streamer().settled());
        running &= host.awaitSettled();
    }

    /** Takes a step that is drawn. */
    void draw() {
        nextDrawNanos = System.nanoTime();
        steps(1);
    }

    @Override
    public void close() {
        watchdog.begin("closing");
        try (host) {
            guests.forEach(Guest::close);
        }
    }

    private void moveAvatars(Vector3dc place) {
        int index = 0;
        for (NetPlayer player : host.server().players()) {
            Entity avatar = host.world().resource(Avatars.class).of(player).orElseThrow();
            host.world().set(avatar, Transform.at(place.x() + index++, place.y(), place.z()));
        }
    }

    private boolean hasCaughtUp(Guest guest) {
        NetPlayer player = playerOf(guest).orElse(null);
        Entity avatar = guest.resource(LocalPlayer.class).avatar().orElse(null);
        return player != null
                && avatar != null
                && guest.isAnswered()
                && host.world().resource(ServerTerrain.class).isUpToDate(player)
                && guest.world().get(avatar, Transform.class).position().distance(player.position())
                        < ReplicaCheck.METRES;
    }

    /** Draws for a quarter of the time at most, so that a software driver leaves time to play. */
    private void step() {
        long start = System.nanoTime();
        if (start - nextDrawNanos >= 0) {
            running &= host.frame(STEP_SECONDS);
            host.renderer().flush();
            nextDrawNanos = start + 4 * (System.nanoTime() - start);
            tally.add(Tally.Count.FRAMES);
        } else {
            running &= host.step(STEP_SECONDS);
        }
        for (Guest guest : guests) {
            running &= guest.step(STEP_SECONDS);
        }
        tally.add(Tally.Count.STEPS);
        pending.removeIf(Party::hasSucceeded);
        // At a Ctrl-C, entities are announced as unloaded while they are still there.
        if (running) {
            afterStep.forEach(Runnable::run);
        }
        LockSupport.parkNanos(start + LEAST_STEP_NANOS - System.nanoTime());
    }

    /** Throws what the future has failed with. */
    private static boolean hasSucceeded(CompletableFuture<?> future) {
        if (future.isCompletedExceptionally()) {
            throw new IllegalStateException("A stamp or a save failed", future.exceptionNow());
        }
        return future.isDone();
    }
}
