package org.ragnavoxel.examples.game;

import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.function.LongConsumer;
import org.joml.Vector3d;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.app.Application;
import org.ragnavoxel.core.jobs.JobSystem;
import org.ragnavoxel.input.Key;
import org.ragnavoxel.input.MouseButton;
import org.ragnavoxel.streaming.ChunkStreamer;
import org.ragnavoxel.streaming.WarmUp;
import org.ragnavoxel.terrain.Landscape;
import org.ragnavoxel.voxel.chunks.ChunkStore;

/** The game itself: a world, a camera that flies over it, and a shovel. */
final class Game extends Application {
    static final String CONTROLS =
            """
            Mouse     look            W A S D   fly
            Space     rise            C, Ctrl   sink
            Shift     fly faster      Wheel     set the speed
            Left      dig             Right     build
            Escape    free the mouse; again to quit, or click to go on\
            """;

    private static final double EYE_METRES = 1.7;

    private final Options options;
    private final ChunkStore store;
    private final Landscape terrain;
    private final CompletableFuture<Vector3d> start;
    private final CompletableFuture<Boolean> opened = new CompletableFuture<>();
    private @Nullable Bookmark bookmark;
    private @Nullable Player player;
    private LongConsumer editListener = _ -> {};
    private boolean mouseWasFree;

    Game(Options options) {
        this(options, ChunkStore.inMemory());
    }

    Game(Options options, ChunkStore store) {
        super(options.settings());
        this.options = options;
        this.store = store;
        terrain = WorldName.create(options, store);
        // Both run while the window opens.
        start = JobSystem.global().submit(this::startingPoint);
        var _ = start.thenCompose(this::warmUpUntilOpened);
    }

    private CompletableFuture<Boolean> warmUpUntilOpened(Vector3d eye) {
        var warmUp = WarmUp.start(terrain, eye);
        return opened.thenApply(_ -> warmUp.cancel(false));
    }

    @Override
    protected void onStart() {
        world().setResource(Shovel.class, new Shovel(stream(terrain, store), camera()));
        renderer().configure(renderer().config().withHoleCounting(options.countHoles));
        opened.complete(true);
        camera().setPosition(start.join());
        camera().setRotation(
                        Math.toRadians(options.look.yawDegrees()),
                        Math.toRadians(options.look.pitchDegrees()));
        if (options.save != null && options.tour == null) {
            bookmark = new Bookmark(streamer().saver(), camera());
            if (options.at == null && options.height == null) {
                bookmark.resume();
            }
        }
        if (options.onFoot()) {
            player = new Player(this);
        } else {
            useFlyCamera();
        }
        if (options.objects > 0) {
            Crowd.add(this, options.objects);
        }
    }

    @Override
    protected void onFixedStep(float seconds) {
        if (player != null) {
            player.step();
        }
    }

    @Override
    protected void onUpdate(float seconds) {
        if (player != null) {
            player.update(seconds);
        }
        if (input().pressed(Key.ESCAPE) && (mouseWasFree || options.tour != null)) {
            requestStop();
        }
        // The click that captures the mouse does nothing else.
        if (!mouseWasFree) {
            useShovel();
        }
        mouseWasFree = !input().mouseCaptured();
        if (bookmark != null) {
            bookmark.update();
        }
    }

    /** Tells a listener of each edit, with the {@link System#nanoTime} at which it began. */
    void onEdit(LongConsumer listener) {
        editListener = listener;
    }

    Player player() {
        return Objects.requireNonNull(player, "The game is not played on foot");
    }

    boolean saves() {
        return store.isDurable();
    }

    Landscape terrain() {
        return terrain;
    }

    ChunkStreamer streamer() {
        return world().resource(ChunkStreamer.class);
    }

    /** Returns the height of the ground, or of the sea where that covers it. */
    double surfaceAt(double x, double z) {
        return Math.max(terrain.heightAt(x, z), 0);
    }

    private void useShovel() {
        Shovel shovel = world().resource(Shovel.class);
        shovel.checkEdits();
        boolean dig = input().pressed(MouseButton.LEFT);
        if (dig || input().pressed(MouseButton.RIGHT)) {
            long start = System.nanoTime();
            if (dig ? shovel.dig() : shovel.build()) {
                editListener.accept(start);
            }
        }
    }

    private Vector3d startingPoint() {
        if (options.at == null && options.height == null) {
            return terrain.spawn();
        }
        Vector3d eye =
                options.at == null
                        ? terrain.spawn()
                        : new Vector3d(options.at.x(), 0, options.at.z());
        eye.y = surfaceAt(eye.x, eye.z) + (options.height == null ? EYE_METRES : options.height);
        return eye;
    }
}
