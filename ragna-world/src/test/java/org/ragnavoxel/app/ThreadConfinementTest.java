package org.ragnavoxel.app;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.Callable;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.stream.Stream;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.ragnavoxel.audio.Sound;
import org.ragnavoxel.audio.Voice;
import org.ragnavoxel.ecs.Access;
import org.ragnavoxel.ecs.GameSystem;
import org.ragnavoxel.ecs.Stage;
import org.ragnavoxel.engine.ActiveTerrain;
import org.ragnavoxel.engine.Engine;
import org.ragnavoxel.engine.FrameTime;
import org.ragnavoxel.input.Input;
import org.ragnavoxel.input.InputAction;
import org.ragnavoxel.input.InputContext;
import org.ragnavoxel.input.InputMap;
import org.ragnavoxel.input.InputSink;
import org.ragnavoxel.input.Key;
import org.ragnavoxel.objects.VoxelObjects;
import org.ragnavoxel.overlay.Overlay;
import org.ragnavoxel.render.Camera;
import org.ragnavoxel.render.Display;
import org.ragnavoxel.work.PendingWork;

/** Calls every public method of each type that belongs to one thread, from another. */
class ThreadConfinementTest {
    /** A type, how to get one, and its methods that the docs give to any thread. */
    record Case<T>(Class<T> type, Function<Application, T> get, List<String> free) {
        Case(Class<T> type, Function<Application, T> get, String... free) {
            this(type, get, List.of(free));
        }

        @Override
        public String toString() {
            return type.getSimpleName();
        }
    }

    @AutoClose
    private final RecordingApplication app =
            new RecordingApplication(
                    ApplicationSettings.builder().headless(true).fixedStepSeconds(0.01).build(),
                    Map.of());

    @BeforeEach
    void start() {
        app.start();
    }

    static Stream<Case<?>> types() {
        return Stream.of(
                new Case<>(
                        Application.class,
                        app -> app,
                        "audio",
                        "requestStop",
                        "scene",
                        "settings",
                        "streamer",
                        "world"),
                new Case<>(
                        Engine.class,
                        app -> app.world().resource(Engine.class),
                        "requestStop",
                        "resource",
                        "settings",
                        "terrain",
                        "world"),
                new Case<>(
                        ActiveTerrain.class,
                        app -> app.world().resource(ActiveTerrain.class),
                        "current"),
                new Case<>(FrameTime.class, app -> app.world().resource(FrameTime.class)),
                new Case<>(FloatingOrigin.class, app -> app.world().resource(FloatingOrigin.class)),
                new Case<>(PendingWork.class, _ -> new PendingWork()),
                new Case<>(Input.class, Application::input),
                new Case<>(InputSink.class, app -> app.input().sink()),
                new Case<>(InputMap.class, app -> app.input().map()),
                new Case<>(InputContext.class, app -> app.input().map().context("a"), "name"),
                new Case<>(
                        InputAction.class,
                        app -> app.input().map().context("a").action("b"),
                        "defaults",
                        "name"),
                new Case<>(Camera.class, Application::camera),
                new Case<>(FlyCamera.class, Application::useFlyCamera),
                new Case<>(Overlay.class, Application::overlay),
                new Case<>(Display.class, Application::display),
                new Case<>(VoxelObjects.class, Application::objects));
    }

    @ParameterizedTest
    @MethodSource("types")
    void anotherThreadIsRefusedAndTheApplicationGoesOn(Case<?> tested) throws Exception {
        Object target = tested.get.apply(app);
        Set<String> free = new TreeSet<>();
        for (Method method : tested.type.getDeclaredMethods()) {
            int modifiers = method.getModifiers();
            if (Modifier.isPublic(modifiers)
                    && !Modifier.isStatic(modifiers)
                    && !onAnotherThread(() -> isRefused(target, method))) {
                free.add(method.getName());
            }
        }
        assertEquals(tested.free, List.copyOf(free));
        app.frame(0.01);
        assertFalse(app.backend.closed);
    }

    @Test
    void audioAndVoicesAreForAnyThread() throws Exception {
        Voice voice =
                onAnotherThread(
                        () -> {
                            app.audio().setVolume(0.5f);
                            return app.audio().play(Sound.mono(new float[8000], 8000)).setPitch(2);
                        });
        app.frame(0.01);
        assertTrue(onAnotherThread(voice::isPlaying));
        assertEquals(0.5f, app.audio().volume());
    }

    @Test
    void systemsOnWorkersKeepTheirReadsAndNothingMore() {
        Thread main = Thread.currentThread();
        var together = new CountDownLatch(2);
        var onWorkers = new AtomicInteger();
        GameSystem reader =
                (world, _) -> {
                    meet(together);
                    assertTrue(world.resource(Input.class).pressed(Key.SPACE));
                    assertTrue(app.input().held(Key.SPACE));
                    assertEquals(3, app.camera().position().y());
                    assertEquals(0.5, app.interpolation(), 1e-9);
                    assertEquals(0.005, world.resource(FrameTime.class).seconds());
                    assertEquals(0, app.objects().objectsDrawn());
                    assertFalse(app.isPaused());
                    assertTrue(app.display().isFullScreen() && app.display().isVsync());
                    assertEquals(1, app.display().contentScale());
                    assertEquals(1, app.pointerDirection().dot(app.camera().forward()), 1e-9);
                    assertFalse(app.fixedSystems().remove("none"));
                    assertEquals(2, app.frameSystems().systems().size());
                    if (!main.equals(Thread.currentThread())) {
                        onWorkers.incrementAndGet();
                        assertThrows(
                                IllegalStateException.class,
                                () -> app.input().setMouseCaptured(true));
                        assertThrows(
                                IllegalStateException.class,
                                () -> app.overlay().rectangle(0, 0, 1, 1, -1));
                        assertThrows(IllegalStateException.class, () -> app.setPaused(true));
                    }
                };
        Access reads = Access.reads(Input.class, FrameTime.class);
        app.frameSystems().add("one", Stage.UPDATE, reads, reader);
        app.frameSystems().add("two", Stage.UPDATE, reads, reader);
        app.camera().setPosition(0, 3, 0);
        app.input().sink().key(Key.SPACE, true);
        app.input().sink().mouseAt(800, 450);
        app.hooks.put("update", () -> app.display().setFullScreen(true));
        app.frame(0.005);
        assertTrue(onWorkers.get() > 0);
    }

    @Test
    void aStrangerIsRefusedWhileSystemsRun() {
        Input input = app.input();
        app.frameSystems()
                .add(
                        "host",
                        Stage.UPDATE,
                        Access.reads(Input.class),
                        (_, _) ->
                                assertThrows(
                                        ExecutionException.class,
                                        () -> onAnotherThread(input::scroll)));
        app.frame(0);
    }

    private static void meet(CountDownLatch together) {
        together.countDown();
        try {
            together.await();
        } catch (InterruptedException e) {
            throw new AssertionError(e);
        }
    }

    private static boolean isRefused(Object target, Method method) throws IllegalAccessException {
        try {
            method.invoke(
                    target,
                    Arrays.stream(method.getParameterTypes())
                            .map(ThreadConfinementTest::any)
                            .toArray());
            return false;
        } catch (InvocationTargetException e) {
            return e.getCause() instanceof IllegalStateException refusal
                    && refusal.getMessage().contains("belongs to the thread");
        }
    }

    private static Object any(Class<?> type) {
        if (type.isPrimitive()) {
            return type == boolean.class ? false : (Object) 1;
        }
        if (type.isEnum()) {
            return type.getEnumConstants()[0];
        }
        if (type == String.class) {
            return "a";
        }
        return type == Vector3dc.class ? new Vector3d() : type == Class.class ? Input.class : null;
    }

    private static <T> T onAnotherThread(Callable<T> call)
            throws InterruptedException, ExecutionException {
        var task = new FutureTask<>(call);
        new Thread(task).start();
        return task.get();
    }
}
