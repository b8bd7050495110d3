package org.ragnavoxel.examples.game.play;

import java.util.concurrent.CompletableFuture;
import org.ragnavoxel.app.ApplicationSettings;
import org.ragnavoxel.core.jobs.JobSystem;
import org.ragnavoxel.engine.Engine;
import org.ragnavoxel.examples.game.art.Sounds;
import org.ragnavoxel.examples.village.VillagePlugin;
import org.ragnavoxel.input.Key;
import org.ragnavoxel.input.MouseButton;
import org.ragnavoxel.nav.NavigationPlugin;

/**
 * The whole game: the sandbox with a day, a village, sounds, a quest, a HUD, a pause and a save.
 */
public final class Game extends Sandbox {
    enum State {
        LOADING,
        PLAYING,
        PAUSED
    }

    /** Play starts once the world is ready this far around. */
    private static final double READY_METRES = 24;

    private static final float SECONDS_BETWEEN_NOTES = 1;

    private final CompletableFuture<Sounds> sounds = JobSystem.global().submit(Sounds::new);
    private final Banner banner = new Banner();
    private State state = State.LOADING;
    private boolean resumed;
    private float sinceNotes;

    public Game(Setup setup) {
        super(withVillage(setup));
    }

    private static Setup withVillage(Setup setup) {
        ApplicationSettings settings =
                setup.settings().toBuilder()
                        .plugins(
                                all ->
                                        all.with(new NavigationPlugin())
                                                .with(new VillagePlugin(setup.terrain())))
                        .build();
        return new Setup(settings, setup.terrain(), setup.store(), setup.spawn());
    }

    @Override
    protected void onStart() {
        super.onStart();
        // Each part adds its own systems.
        var sparks = new Sparks(this);
        world().setResource(DayCycle.class, new DayCycle(this));
        world().setResource(Quest.class, new Quest(this, sounds.join(), sparks, banner::show));
        world().setResource(Effects.class, new Effects(this, sounds.join(), sparks));
        world().setResource(Ambience.class, new Ambience(this, sounds.join(), day()));
        VillagePlugin.populate(world().resource(Engine.class));
        var board = new JobBoard(this, sounds.join(), banner);
        world().setResource(Hud.class, new Hud(this, day(), quest(), board, banner));
        world().setResource(Screens.class, new Screens(this));

        var notes = new Notes(streamer().saver());
        player().walk();
        resumed = player().resume(notes);
        day().resume(notes);
        quest().resume(notes);
        tools().torches.resume(notes);
        // The changes are kept and tried again, so a player can make room on the disk.
        streamer()
                .saver()
                .onFailure(
                        failure ->
                                banner.show(
                                        "The game could not be saved",
                                        String.valueOf(failure.getMessage())));
        enter(State.LOADING);
    }

    @Override
    protected void onUpdate(float seconds) {
        if (input().pressed(Key.F11)) {
            display().setFullScreen(!display().isFullScreen());
        }
        switch (state) {
            case LOADING -> load();
            case PLAYING -> play(seconds);
            case PAUSED -> pause();
        }
    }

    @Override
    protected void onStop() {
        save();
    }

    @Override
    public void setHours(double hours) {
        day().setHours(hours);
    }

    /** Starts play at once, for a caller that waits for the world by itself. */
    public void skipLoading() {
        enter(State.PLAYING);
    }

    DayCycle day() {
        return world().resource(DayCycle.class);
    }

    Quest quest() {
        return world().resource(Quest.class);
    }

    State state() {
        return state;
    }

    private void load() {
        world().resource(Screens.class).drawLoading();
        if (input().pressed(Key.ESCAPE)) {
            requestStop();
        } else if (streamer().settled(READY_METRES)) {
            enter(State.PLAYING);
            if (!resumed && !quest().crystals.isEmpty()) {
                banner.show("Find the five crystals", "The compass points to the nearest cave");
            }
        }
    }

    private void play(float seconds) {
        control(seconds);
        world().resource(Hud.class).draw(seconds);
        sinceNotes += seconds;
        if (sinceNotes > SECONDS_BETWEEN_NOTES) {
            save();
        }
        if (input().pressed(Key.ESCAPE)) {
            enter(State.PAUSED);
            save();
        }
    }

    private void pause() {
        Screens.Button pointedAt = world().resource(Screens.class).drawPause();
        boolean clicked = input().pressed(MouseButton.LEFT);
        if (clicked && pointedAt == Screens.Button.QUIT) {
            requestStop();
        } else if (clicked || input().pressed(Key.ESCAPE)) {
            enter(State.PLAYING);
        }
    }

    private void enter(State next) {
        state = next;
        setPaused(next != State.PLAYING);
        input().setMouseCaptured(next == State.PLAYING);
        audio().setVolume(next == State.PLAYING ? 1 : 0);
    }

    /** The streamer saves the voxels by itself, and these with them. */
    private void save() {
        sinceNotes = 0;
        var notes = new Notes(streamer().saver());
        player().save(notes);
        day().save(notes);
        quest().save(notes);
        tools().torches.save(notes);
    }
}
