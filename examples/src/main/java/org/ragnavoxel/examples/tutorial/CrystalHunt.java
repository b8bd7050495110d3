package org.ragnavoxel.examples.tutorial;

import java.nio.file.Path;
import org.ragnavoxel.app.Application;
import org.ragnavoxel.app.ApplicationSettings;
import org.ragnavoxel.ecs.Entity;
import org.ragnavoxel.ecs.Stage;
import org.ragnavoxel.ecs.data.ComponentRegistry;
import org.ragnavoxel.objects.Transform;
import org.ragnavoxel.physics.CharacterController;
import org.ragnavoxel.saving.SavedEntities;
import org.ragnavoxel.storage.WorldStore;

/** A small game about finding crystals. */
public final class CrystalHunt extends Application {
    CrystalHunt() {
        super(ApplicationSettings.builder().title("Crystal Hunt").build());
    }

    public static void main(String[] args) {
        new CrystalHunt().run();
    }

    @Override
    protected void onStart() {
        ComponentRegistry components = ComponentRegistry.of(world());
        components.register("hunt:crystal", Crystals.Crystal.class);
        components.register("hunt:score", Crystals.Score.class);
        Path save = Path.of(System.getProperty("ragna.data", ""), "saves", "hunt");
        stream(Land.TERRAIN, WorldStore.open(save));
        physics();
        var player = new Player(this, SavedEntities.of(world()).global("player", this::newGame));
        fixedSystems().add("walk", Stage.UPDATE, (_, _) -> player.walk());
        frameSystems().add("look", Stage.UPDATE, (_, seconds) -> player.look(seconds));
        frameSystems().add("tools", Stage.UPDATE, (_, _) -> Tools.use(this));
        fixedSystems().add("collect", Stage.UPDATE, (world, _) -> Crystals.collect(world, player));
        frameSystems().add("hud", Stage.UPDATE, (_, _) -> Hud.draw(this, player));
    }

    /** Sets up a new game, and returns the player's entity. */
    private Entity newGame() {
        Level.build(this);
        Transform start = Transform.at(Land.at(0, 0, 0.1));
        return world().create(start, CharacterController.person(), new Crystals.Score(0));
    }
}
