package org.ragnavoxel.examples.game.play;

import java.util.function.Supplier;
import org.joml.Vector3dc;
import org.ragnavoxel.app.Application;
import org.ragnavoxel.app.ApplicationSettings;
import org.ragnavoxel.input.Key;
import org.ragnavoxel.physics.PhysicsOutlines;
import org.ragnavoxel.physics.StructuralLoad;
import org.ragnavoxel.terrain.Landscape;
import org.ragnavoxel.voxel.chunks.ChunkStore;

/**
 * A world, a player in it, and the player's tools. Tours play this, and {@link Game} adds to it.
 */
public class Sandbox extends Application {
    /**
     * What a run starts from.
     *
     * @param spawn gives the player's first eye position, once the window is open
     */
    public record Setup(
            ApplicationSettings settings,
            Landscape terrain,
            ChunkStore store,
            Supplier<? extends Vector3dc> spawn) {}

    private final Setup setup;
    private boolean outlined;
    private boolean showsLoad;

    public Sandbox(Setup setup) {
        super(setup.settings);
        this.setup = setup;
    }

    @Override
    protected void onStart() {
        stream(setup.terrain, setup.store);
        camera().setPosition(setup.spawn.get()).setRotation(0, Math.toRadians(-10));
        input().setMouseCaptured(true);
        world().setResource(Player.class, new Player(this));
        world().setResource(Toolbox.class, new Toolbox(this));
    }

    @Override
    protected void onFixedStep(float seconds) {
        player().step();
    }

    @Override
    protected void onUpdate(float seconds) {
        if (input().pressed(Key.ESCAPE)) {
            requestStop();
        }
        control(seconds);
    }

    /** Applies this frame's input to the player and the tools. */
    protected final void control(float seconds) {
        player().update(seconds);
        tools().update(seconds);
        outlined ^= input().pressed(Key.F4);
        if (outlined) {
            PhysicsOutlines.of(physics()).draw(camera().position(), 12, overlay()::worldLine);
        }
        showsLoad ^= input().pressed(Key.F6);
        if (showsLoad) {
            StructuralLoad.of(physics()).draw(camera().position(), 24, overlay()::worldLine);
        }
    }

    /** Sets the time of day, from 0 to 24. */
    public void setHours(double hours) {
        renderer().setTimeOfDay(hours);
    }

    public final Player player() {
        return world().resource(Player.class);
    }

    public final Toolbox tools() {
        return world().resource(Toolbox.class);
    }

    public final Landscape terrain() {
        return setup.terrain;
    }

    /** Returns whether the world outlasts the run. */
    public final boolean saves() {
        return setup.store.isDurable();
    }
}
