package org.ragnavoxel.examples.game.play;

import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.ragnavoxel.app.ApplicationSettings;
import org.ragnavoxel.core.jobs.JobSystem;
import org.ragnavoxel.ecs.Entity;
import org.ragnavoxel.engine.Plugin;
import org.ragnavoxel.examples.game.art.Sounds;
import org.ragnavoxel.examples.multiplayer.Boarding;
import org.ragnavoxel.examples.multiplayer.Deed;
import org.ragnavoxel.examples.multiplayer.Impact;
import org.ragnavoxel.examples.multiplayer.RulesPlugin;
import org.ragnavoxel.examples.multiplayer.SharedWorld;
import org.ragnavoxel.examples.village.Daytime;
import org.ragnavoxel.examples.village.VillagePlugin;
import org.ragnavoxel.nav.NavigationPlugin;
import org.ragnavoxel.net.ClientMessages;
import org.ragnavoxel.net.NetClient;
import org.ragnavoxel.net.plugins.ClientPlugin;
import org.ragnavoxel.net.plugins.ServerPlugin;
import org.ragnavoxel.ui.UiPlugin;

/**
 * The whole game: the sandbox with a village, other players, sounds and a HUD. Once it has started,
 * its {@link Session} begins play.
 */
public final class Game extends Sandbox {
    private final CompletableFuture<Sounds> sounds = JobSystem.global().submit(Sounds::new);
    private final Banner banner = new Banner();

    public Game(Setup setup) {
        super(withPlugins(setup));
    }

    private static Setup withPlugins(Setup setup) {
        Plugin[] more = {
            new UiPlugin(),
            new NavigationPlugin(),
            new VillagePlugin(),
            new ServerPlugin(SharedWorld.PROTOCOL),
            new ClientPlugin(SharedWorld.PROTOCOL),
            new RulesPlugin()
        };
        ApplicationSettings settings =
                setup.settings().toBuilder().plugins(all -> all.with(more)).build();
        return new Setup(settings, setup.terrain(), setup.store(), setup.spawn());
    }

    @Override
    protected void takePart() {
        // Each part adds its own systems.
        world().setResource(Session.class, new Session(this));
        var sparks = new Sparks(this);
        var quest = new Quest(this, sounds.join(), sparks);
        var board = new JobBoard(this, sounds.join());
        var effects = new Effects(this, sounds.join(), sparks);
        world().setResource(Quest.class, quest);
        world().setResource(Hud.class, new Hud(this, quest, board, banner));
        world().setResource(Looks.class, new Looks(this));
        world().setResource(Ambience.class, new Ambience(this, sounds.join()));
        world().setResource(WaterEffects.class, new WaterEffects(this, sounds.join(), sparks));

        tools().onDeed(effects::show);
        tools().onDeed(this::share);
        var _ = messages().on(Deed.class, effects::show);
        var _ = messages().on(Deed.class, tools().charges::watch);
        var _ = messages().on(Impact.class, effects::show);
    }

    @Override
    public Optional<Entity> avatar() {
        return session().avatar();
    }

    @Override
    protected void onFixedStep(float seconds) {
        super.onFixedStep(seconds);
        avatar().ifPresent(me -> world().add(me, new Daytime.Hurry(controls().hurry.held())));
    }

    @Override
    protected void onUpdate(float seconds) {
        session().update(seconds);
        controls().update();
        super.onUpdate(seconds);
        if (controls().board.pressed()) {
            messages().send(new Boarding.Request(camera().yaw()));
        }
        if (controls().fullScreen.pressed()) {
            display().setFullScreen(!display().isFullScreen());
        }
        renderer().setTimeOfDay(day().hours());
        if (session().state() == Session.State.PLAYING) {
            world().resource(Hud.class).draw(seconds);
        }
    }

    @Override
    public void setHours(double hours) {
        day().setHours(hours);
    }

    public Session session() {
        return world().resource(Session.class);
    }

    /** Shows a headline for some seconds. */
    public void announce(String title, String detail) {
        banner.show(title, detail);
    }

    public void setHudShown(boolean shown) {
        world().resource(Hud.class).setShown(shown);
    }

    Daytime day() {
        return world().resource(Daytime.class);
    }

    ClientMessages messages() {
        return world().resource(NetClient.class).messages();
    }

    private void share(Deed deed) {
        if (deed.kind() != Deed.Kind.CHOSEN && deed.kind() != Deed.Kind.UNDONE) {
            messages().send(deed);
        }
    }
}
