package org.ragnavoxel.app;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.joml.Vector3i;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.ragnavoxel.audio.AudioPlugin;
import org.ragnavoxel.ecs.Entity;
import org.ragnavoxel.ecs.Stage;
import org.ragnavoxel.engine.Engine;
import org.ragnavoxel.engine.EngineSettings;
import org.ragnavoxel.engine.Phase;
import org.ragnavoxel.engine.Plugin;
import org.ragnavoxel.engine.PluginContext;
import org.ragnavoxel.engine.Plugins;
import org.ragnavoxel.input.Input;
import org.ragnavoxel.input.Key;
import org.ragnavoxel.input.internal.InputState;
import org.ragnavoxel.objects.Transform;
import org.ragnavoxel.physics.Collider;
import org.ragnavoxel.physics.Physics;
import org.ragnavoxel.physics.PhysicsPlugin;
import org.ragnavoxel.physics.RigidBody;
import org.ragnavoxel.scene.VoxelScene;
import org.ragnavoxel.terrain.ReferenceWorld;
import org.ragnavoxel.work.ThreadGuard;

class DefaultPluginsTest {
    static List<Plugin> defaults() {
        return ApplicationSettings.defaults().plugins().inOrder();
    }

    @ParameterizedTest
    @MethodSource("defaults")
    void anyOneMayBeLeftOut(Plugin plugin) {
        try (var app = started(all -> all.without(plugin.getClass()))) {
            app.show(new VoxelScene(ReferenceWorld.PALETTE, 1, 1, 1));
            app.backend.nextEvents = sink -> sink.tap(Key.W);
            assertTrue(app.awaitSettled() && app.frame(0.02) && app.step(0.02));
            assertFalse(
                    app.world().resource(Engine.class).plugins().stream()
                            .anyMatch(listed -> listed.name().equals(plugin.name())));
        }
    }

    @Test
    void whatIsLeftOutDoesNothingAndItsServiceSaysWhy() {
        try (var app =
                started(
                        all ->
                                all.without(PhysicsPlugin.class)
                                        .without(AudioPlugin.class)
                                        .without(FloatingOriginPlugin.class))) {
            Entity ball =
                    app.world().create(Transform.at(0, 9, 0), RigidBody.of(Collider.sphere(1)));
            app.camera().setPosition(5000, 0, 0);
            assertTrue(app.frame(0.05) && app.awaitSettled() && app.frame(0.05));
            assertEquals(9, app.world().get(ball, Transform.class).y());
            assertTrue(app.world().tryResource(Physics.class).isEmpty());
            assertEquals(new Vector3i(), app.renderer().origin());
            String message = assertThrows(IllegalStateException.class, app::audio).getMessage();
            assertTrue(message.contains("No plugin provides org.ragnavoxel.audio.Audio"), message);
        }
    }

    @Test
    void aReplacementServesTheApplicationsOwnMethod() {
        var mine = new InputState(_ -> {}, new ThreadGuard());
        Plugin replay = context -> context.provide(Input.class, mine);
        try (var app = started(all -> all.replacing(InputPlugin.class, replay))) {
            assertSame(mine, app.input());
        }
    }

    @Test
    void aPluginsEventsAreSeenInTheSameFrame() {
        final class Autopilot implements Plugin {
            @Override
            public void install(PluginContext context) {
                Input input = context.require(Input.class);
                context.addSystem(
                        Phase.INPUT, Stage.FIRST, "jump", (_, _) -> input.sink().tap(Key.SPACE));
            }
        }
        try (var app = started(all -> all.with(new Autopilot()))) {
            app.frame(0);
            assertTrue(app.input().pressed(Key.SPACE));
        }
    }

    @Test
    void aPluginThatNeedsAWindowSaysSoOnAServer() {
        var server =
                new Engine(
                        EngineSettings.builder()
                                .plugins(all -> all.with(new ObjectsPlugin()))
                                .build());
        String message = assertThrows(IllegalStateException.class, server::start).getMessage();
        assertTrue(
                message.contains("'Objects' needs the resource org.ragnavoxel.render.Renderer"),
                message);
    }

    private static RecordingApplication started(UnaryOperator<Plugins> change) {
        var app =
                new RecordingApplication(
                        ApplicationSettings.builder().size(64, 36).plugins(change).build(),
                        Map.of());
        app.start();
        return app;
    }
}
