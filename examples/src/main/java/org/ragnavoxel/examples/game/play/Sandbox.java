package org.ragnavoxel.examples.game.play;

import java.util.Optional;
import java.util.function.Supplier;
import org.joml.Vector3dc;
import org.ragnavoxel.app.Application;
import org.ragnavoxel.app.ApplicationSettings;
import org.ragnavoxel.app.FlyCamera;
import org.ragnavoxel.ecs.Entity;
import org.ragnavoxel.engine.Engine;
import org.ragnavoxel.examples.multiplayer.Deed;
import org.ragnavoxel.examples.multiplayer.Kit;
import org.ragnavoxel.examples.village.Felling;
import org.ragnavoxel.examples.village.VillagePlugin;
import org.ragnavoxel.input.Key;
import org.ragnavoxel.objects.Transform;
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
    private Optional<Entity> avatar = Optional.empty();
    private boolean outlined;
    private boolean showsLoad;

    public Sandbox(Setup setup) {
        super(setup.settings);
        this.setup = setup;
    }

    @Override
    protected void onStart() {
        stream(setup.terrain, setup.store);
        camera().setPosition(setup.spawn.get()).setRotation(0, Kit.FIRST.pitch());
        input().setMouseCaptured(true);
        var flyCamera = new FlyCamera(camera(), input());
        world().setResource(Controls.class, new Controls(input()));
        world().setResource(Player.class, new Player(this, flyCamera));
        world().setResource(Toolbox.class, new Toolbox(this));
        takePart();
    }

    /** Gives the player an avatar, and their deeds their effect. Here no server does that. */
    protected void takePart() {
        avatar = Optional.of(world().create(Transform.at(camera().position())));
        var felling = new Felling(engine());
        tools().onDeed(
                        deed -> {
                            if (deed.kind() == Deed.Kind.CHOPPED && deed.way().length() > 0) {
                                felling.fell(deed.point(), deed.way());
                            }
                        });
    }

    /** Returns the entity that the player plays, if there is one now. */
    public Optional<Entity> avatar() {
        return avatar;
    }

    @Override
    protected void onFixedStep(float seconds) {
        player().step();
    }

    @Override
    protected void onUpdate(float seconds) {
        // Where there is a menu, that takes the key.
        if (input().pressed(Key.ESCAPE)) {
            requestStop();
        }
        player().update(seconds);
        tools().update(seconds);
        outlined ^= controls().colliders.pressed();
        if (outlined) {
            PhysicsOutlines.of(physics()).draw(camera().position(), 12, overlay()::worldLine);
        }
        showsLoad ^= controls().load.pressed();
        if (showsLoad) {
            StructuralLoad.of(physics()).draw(camera().position(), 24, overlay()::worldLine);
        }
    }

    /** Sets the time of day, from 0 to 24. */
    public void setHours(double hours) {
        renderer().setTimeOfDay(hours);
    }

    public final Engine engine() {
        return world().resource(Engine.class);
    }

    public final Controls controls() {
        return world().resource(Controls.class);
    }

    public final Player player() {
        return world().resource(Player.class);
    }

    public final Toolbox tools() {
        return world().resource(Toolbox.class);
    }

    public final Landscape terrain() {
        return VillagePlugin.landOf(world());
    }

    /** Returns whether the world outlasts the run. */
    public final boolean saves() {
        return streamer().saver().isDurable();
    }
}
