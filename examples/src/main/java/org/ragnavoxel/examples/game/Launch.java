package org.ragnavoxel.examples.game;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.locks.LockSupport;
import org.joml.Vector3d;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.core.jobs.JobSystem;
import org.ragnavoxel.examples.game.menu.Menus;
import org.ragnavoxel.examples.game.menu.Profile;
import org.ragnavoxel.examples.game.play.Game;
import org.ragnavoxel.examples.game.play.Legs;
import org.ragnavoxel.examples.game.play.Sandbox;
import org.ragnavoxel.examples.game.play.Session;
import org.ragnavoxel.examples.game.tours.Crowd;
import org.ragnavoxel.examples.game.tours.Plumes;
import org.ragnavoxel.examples.game.tours.Script;
import org.ragnavoxel.net.ClientSettings;
import org.ragnavoxel.net.Disconnect;
import org.ragnavoxel.streaming.WarmUp;
import org.ragnavoxel.terrain.Landscape;
import org.ragnavoxel.voxel.chunks.ChunkStore;

/** Makes and starts the game that the options describe. */
final class Launch {
    private final Options options;
    private final Landscape terrain;
    private final CompletableFuture<Vector3d> spawn;
    private final CompletableFuture<Boolean> opened = new CompletableFuture<>();
    final Sandbox game;

    Launch(Options options, ChunkStore store) {
        this.options = options;
        Landscape land = options.landscape(store);
        Landscape terrain = options.tour == null ? land : options.tour.equip(land);
        this.terrain = terrain;
        // Both run while the window opens.
        spawn = JobSystem.global().submit(() -> startingPoint(options, terrain));
        var _ = spawn.thenCompose(this::warmUpUntilOpened);
        var setup = new Sandbox.Setup(options.settings(), terrain, store, spawn::join);
        game = options.isWholeGame() ? new Game(setup) : new Sandbox(setup);
    }

    /** Starts the game, and lets the options overrule its save. */
    Sandbox start() {
        try {
            game.start();
        } finally {
            opened.complete(true);
        }
        Menus menus =
                options.isPlayed() && game instanceof Game whole
                        ? new Menus(whole, DataFolder.ofUser())
                        : null;
        // After the menus, which apply the options that the player has kept.
        game.renderer().configure(options.appliedTo(game.renderer().config()));
        if (game instanceof Game whole) {
            enter(whole, menus);
        }
        if (options.fly || options.height != null) {
            game.player().fly();
        }
        if (options.at != null || options.height != null) {
            game.player().teleport(spawn.join());
        }
        if (options.isPicture() && options.height == null && options.join == null) {
            game.camera().setRotation(0, Math.toRadians(4));
        }
        if (options.look != null) {
            game.camera()
                    .setRotation(
                            Math.toRadians(options.look.yawDegrees()),
                            Math.toRadians(options.look.pitchDegrees()));
        }
        if (options.time != null) {
            game.setHours(options.time);
        }
        if (options.objects > 0) {
            Crowd.add(game, options.objects);
        }
        if (options.particles > 0) {
            Plumes.add(game, options.particles);
        }
        return game;
    }

    private void enter(Game whole, @Nullable Menus menus) {
        if (options.join != null) {
            var profile = new Profile(DataFolder.ofUser());
            String name = options.name == null ? profile.guestName() : options.name;
            ClientSettings.Builder settings = profile.guest(options.join, name, options.secret);
            if (menus == null) {
                whole.session().join(settings.build());
            } else {
                menus.join(settings);
            }
            if (menus == null || options.frames != null) {
                awaitJoining(whole);
            }
        } else if (menus != null && options.startsInMenu()) {
            menus.showMainMenu();
        } else {
            whole.session().play();
            if (menus == null) {
                whole.session().skipLoading();
            }
        }
        whole.setHudShown(options.isPlayed() || options.hud);
    }

    /** A run with a fixed number of frames draws them in the server's world, or else fails. */
    private static void awaitJoining(Game whole) {
        Session session = whole.session();
        while (session.state() == Session.State.LOADING && whole.step(Script.STEP_SECONDS)) {
            LockSupport.parkNanos((long) (Script.STEP_SECONDS * 1e9));
        }
        if (session.state() == Session.State.IDLE) {
            String cause =
                    "Cannot join: " + session.loss().map(Disconnect::message).orElse("cancelled");
            throw new UncheckedIOException(cause, new IOException(cause));
        }
    }

    private CompletableFuture<Boolean> warmUpUntilOpened(Vector3d eye) {
        var warmUp = WarmUp.start(terrain, eye);
        return opened.thenApply(_ -> warmUp.cancel(false));
    }

    private static Vector3d startingPoint(Options options, Landscape terrain) {
        if (options.at == null && options.height == null) {
            return terrain.spawn();
        }
        Vector3d eye =
                options.at == null
                        ? terrain.spawn()
                        : new Vector3d(options.at.x(), 0, options.at.z());
        eye.y =
                Math.max(terrain.heightAt(eye.x, eye.z), 0)
                        + (options.height == null ? Legs.EYE_METRES : options.height);
        return eye;
    }
}
