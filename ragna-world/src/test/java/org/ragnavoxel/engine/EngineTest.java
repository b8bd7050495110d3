package org.ragnavoxel.engine;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.function.Executable;
import org.ragnavoxel.ecs.Access;
import org.ragnavoxel.ecs.Stage;
import org.ragnavoxel.work.BackgroundWork;

class EngineTest {
    private record Named(String name, Consumer<PluginContext> body) implements Plugin {
        @Override
        public void install(PluginContext context) {
            body.accept(context);
        }
    }

    private record Score(int points) {}

    /** Settles after some waits. */
    private static final class Countdown implements BackgroundWork {
        long left;

        Countdown(long waits) {
            left = waits;
        }

        @Override
        public boolean isSettled() {
            return left == 0;
        }

        @Override
        public void awaitProgress() {
            left--;
        }
    }

    private static final class FakeTicks extends TickPacer {
        long now = 7_000_000_000L;

        FakeTicks(EngineSettings settings) {
            super(settings);
        }

        @Override
        long nanoTime() {
            return now;
        }

        @Override
        void pause(long nanos) {
            // A real sleep may end early, and else ends late.
            now += nanos > 4_000_000 ? nanos / 2 : nanos + 900_000;
        }
    }

    private final List<String> log = new ArrayList<>();

    @Test
    void phasesRunInTheirOrderAroundTheGamesCode() {
        Plugin everywhere =
                new Named(
                        "all",
                        context -> {
                            for (Phase phase : Phase.values()) {
                                context.addSystem(phase, "" + phase, (_, _) -> log.add("" + phase));
                            }
                            for (Phase phase : List.of(Phase.FIXED_STEP, Phase.UPDATE)) {
                                context.addSystem(
                                        phase,
                                        Stage.PRE_UPDATE,
                                        "before " + phase,
                                        (_, seconds) -> log.add("early:" + seconds));
                            }
                        });
        try (Engine engine = engine(everywhere)) {
            engine.fixedSystems().add("a", Stage.FIRST, (_, _) -> log.add("fixedSystems"));
            engine.frameSystems().add("b", Stage.FIRST, (_, _) -> log.add("frameSystems"));
            engine.start();
            assertLog("start");
            engine.frame(0.025);
            String step = "early:0.01 fixed fixedSystems FIXED_STEP PHYSICS ";
            String update = " update frameSystems UPDATE TRANSFORM_PROPAGATION STREAMING ";
            assertLog(
                    "INPUT "
                            + step
                            + step
                            + "early:0.025"
                            + update
                            + "EXTRACTION DRAWING END_OF_FRAME");
            engine.setPaused(true);
            engine.step(0.5);
            assertLog("INPUT early:0.5" + update + "END_OF_FRAME");
            assertEquals(2, engine.time().steps());
            assertEquals(0.025, engine.time().elapsedSeconds());
            assertEquals(0.5, engine.time().interpolation(), 1e-9);
        }
    }

    @Test
    void aPluginsSystemWithAccessIsHeldToIt() {
        Plugin greedy =
                new Named(
                        "greedy",
                        context -> {
                            context.provide(Score.class, new Score(1));
                            context.addSystem(
                                    Phase.UPDATE,
                                    Stage.UPDATE,
                                    "cheat",
                                    Access.reads(Score.class),
                                    (world, _) -> world.setResource(new Score(9)));
                        });
        Engine engine = engine(greedy);
        engine.start();
        assertRefused(() -> engine.frame(0), "greedy: cheat");
    }

    @Test
    void everythingClosesInReverseOrderWhicheverThrows() {
        var first = new StackOverflowError();
        var second = new IllegalStateException();
        Engine engine =
                engine(
                        closing("a", null),
                        closing(
                                "b",
                                () -> {
                                    throw second;
                                }),
                        closing(
                                "c",
                                () -> {
                                    throw first;
                                }));
        engine.start();
        var world = engine.world();
        assertSame(first, assertThrows(Error.class, engine::close));
        assertEquals(List.of(second), Arrays.asList(first.getSuppressed()));
        assertLog("start stop c b a");
        assertTrue(world.isClosed());
        engine.close();
        assertLog("");
    }

    @Test
    void aPluginThatCannotInstallClosesTheEarlierOnesAndWhatItHadOpened() {
        var failure = new ArithmeticException();
        Plugin broken =
                new Named(
                        "broken",
                        context -> {
                            context.onClose(() -> log.add("half"));
                            throw failure;
                        });
        Engine engine = engine(closing("a", null), broken, closing("c", null));
        assertSame(failure, assertThrows(ArithmeticException.class, engine::start));
        assertLog("half a");
        assertSame(failure, engine.failure().orElseThrow());
        assertRefused(engine::world, "is closed");
    }

    @Test
    void clashesNameBothSidesAndTheRemedy() {
        Consumer<PluginContext> provides = context -> context.provide(Score.class, new Score(0));
        assertRefused(
                engine(new Named("one", provides), new Named("two", provides))::start,
                "'one' and 'two'",
                "Score",
                "replacing");
        assertRefused(
                engine(
                                new Named("needy", it -> it.require(Score.class)),
                                new Named("late", provides))
                        ::start,
                "'needy'",
                "Score",
                "after()");
        Engine twice =
                engine(
                        new Named(
                                "twice",
                                context -> {
                                    context.addSystem(Phase.INPUT, "same", (_, _) -> {});
                                    context.addSystem(Phase.UPDATE, "same", (_, _) -> {});
                                }));
        assertEquals(
                "The plugin 'twice' already has a system named 'same'",
                assertThrows(IllegalArgumentException.class, twice::start).getMessage());
    }

    @Test
    void aContextServesOnlyTheInstallation() {
        List<PluginContext> kept = new ArrayList<>();
        try (Engine engine = engine(new Named("keeper", kept::add))) {
            engine.start();
            assertRefused(() -> kept.getFirst().onClose(() -> {}), "'keeper'", "install()");
            assertSame(engine, kept.getFirst().engine());
        }
    }

    @Test
    void aLazyResourceIsMadeOnceWhenItIsFirstAskedFor() {
        Plugin lazy = new Named("lazy", it -> it.provideLazily(Score.class, () -> new Score(3)));
        try (Engine engine = engine(lazy)) {
            engine.start();
            assertTrue(engine.world().tryResource(Score.class).isEmpty());
            Score made = engine.resource(Score.class);
            assertSame(made, engine.resource(Score.class));
            assertSame(made, engine.world().resource(Score.class));
            assertRefused(
                    () -> engine.resource(String.class), "No plugin provides java.lang.String");
        }
    }

    @Test
    void pluginsAreListedWithTheirTime() {
        Plugin busy =
                new Named(
                        "busy",
                        context ->
                                context.addSystem(
                                        Phase.INPUT,
                                        "fill",
                                        (world, _) -> world.create(new Score(1))));
        try (Engine engine = engine(busy, new Named("idle", _ -> {}))) {
            engine.start();
            engine.frame(0);
            List<PluginInfo> listed = engine.plugins();
            assertEquals(List.of("busy", "idle"), listed.stream().map(PluginInfo::name).toList());
            assertTrue(listed.getFirst().lastMs() > 0);
            assertEquals(0, listed.getLast().lastMs());
        }
    }

    @Test
    void awaitSettledWaitsForEveryPluginAndRunsNoPhase() {
        var one = new Countdown(3);
        var two = new Countdown(2);
        try (Engine engine = engine(working("one", one), working("two", two))) {
            engine.start();
            assertTrue(engine.awaitSettled());
            assertTrue(one.isSettled() && two.isSettled());
            assertLog("start");
            one.left = Long.MAX_VALUE;
            engine.requestStop();
            assertFalse(engine.awaitSettled());
        }
    }

    @Test
    void workThatNeverSettlesThrowsItsNameAndClosesTheEngine() {
        Plugins plugins =
                Plugins.of(working("done", new Countdown(0)), working("stuck", new Countdown(-1)));
        var engine =
                new Engine(
                        EngineSettings.builder()
                                .settleTimeoutSeconds(0.01)
                                .plugins(_ -> plugins)
                                .build());
        engine.start();
        assertRefused(engine::awaitSettled, "within 0.01 s: stuck.", "settleTimeoutSeconds");
        assertRefused(engine::world, "is closed");
    }

    @Test
    void anInterruptEndsAWait() {
        Engine engine = engine(working("stuck", new Countdown(-1)));
        engine.start();
        Thread.currentThread().interrupt();
        try {
            assertRefused(engine::awaitSettled, "interrupted", "stuck");
        } finally {
            assertTrue(Thread.interrupted());
        }
    }

    @Test
    void withNoDisplayEachFrameHasOneStepAndLateSleepsDoNotAddUp() {
        var settings = EngineSettings.defaults();
        var clock = new FakeTicks(settings);
        try (var engine = new Engine(settings, clock)) {
            engine.start();
            long start = clock.now;
            for (int frame = 1; frame <= 6000; frame++) {
                engine.frame();
                assertEquals(frame, engine.time().steps());
            }
            assertEquals(100e9, (double) (clock.now - start), 1e6);

            clock.now += 50_000_000;
            long late = clock.now;
            for (int frame = 6001; frame <= 6003; frame++) {
                engine.frame();
                assertEquals(frame, engine.time().steps());
            }
            assertEquals(late, clock.now);
            clock.now += 60_000_000_000L;
            late = clock.now;
            while (clock.now == late) {
                engine.frame();
            }
            assertEquals(6003 + 5 + 1, engine.time().steps());
            assertEquals(3600 - 5, engine.time().droppedSteps());
        }
    }

    @Test
    void aLoopThatIsTooSlowTakesOneStepInEachFrameAndDropsTheRest() {
        var settings = EngineSettings.builder().fixedStepSeconds(0.01).build();
        var clock = new FakeTicks(settings);
        try (var engine = new Engine(settings, clock)) {
            engine.fixedSystems().add("slow", Stage.UPDATE, (_, _) -> clock.now += 20_000_000);
            engine.start();
            for (int frame = 1; frame <= 100; frame++) {
                engine.frame();
                assertEquals(frame, engine.time().steps());
            }
            assertEquals(100 - 5, engine.time().droppedSteps());
        }
    }

    @Test
    void aPacerThatFailsClosesTheEngine() {
        var settings =
                EngineSettings.builder()
                        .plugins(all -> all.with(context -> context.onClose(() -> log.add("end"))))
                        .build();
        var broken =
                new FramePacer() {
                    @Override
                    public double awaitFrame() {
                        return Double.NaN;
                    }

                    @Override
                    public void reset() {}
                };
        var engine = new Engine(settings, broken);
        var thrown = assertThrows(IllegalArgumentException.class, engine::run);
        assertLog("end");
        assertSame(thrown, engine.failure().orElseThrow());
    }

    @Test
    void aLongStepIsWaitedForInShortFrames() {
        var settings = EngineSettings.builder().fixedStepSeconds(10).build();
        var clock = new FakeTicks(settings);
        try (var engine = new Engine(settings, clock)) {
            engine.start();
            int frames = 0;
            for (; engine.time().steps() == 0; frames++) {
                engine.frame();
            }
            assertEquals(40, frames);
        }
    }

    @Test
    void runFollowsTheRealClockUntilAStop() {
        var engine =
                new Engine(EngineSettings.builder().fixedStepSeconds(0.005).build()) {
                    @Override
                    protected void onFixedStep(float seconds) {
                        if (time().steps() == 10) {
                            requestStop();
                        }
                    }
                };
        long start = System.nanoTime();
        engine.run();
        assertTrue(System.nanoTime() - start >= 50_000_000);
        assertRefused(engine::frame, "is closed");
    }

    private Plugin closing(String name, Runnable then) {
        return new Named(
                name,
                context ->
                        context.onClose(
                                () -> {
                                    assertFalse(context.world().isClosed());
                                    log.add(name);
                                    if (then != null) {
                                        then.run();
                                    }
                                }));
    }

    private static Plugin working(String name, BackgroundWork work) {
        return new Named(name, context -> context.addWork(work));
    }

    private Engine engine(Plugin... plugins) {
        return new Engine(
                EngineSettings.builder()
                        .fixedStepSeconds(0.01)
                        .plugins(_ -> Plugins.of(plugins))
                        .build()) {
            @Override
            protected void onStart() {
                log.add("start");
            }

            @Override
            protected void onFixedStep(float seconds) {
                log.add("fixed");
            }

            @Override
            protected void onUpdate(float seconds) {
                log.add("update");
            }

            @Override
            protected void onStop() {
                log.add("stop");
            }
        };
    }

    private void assertLog(String expected) {
        assertEquals(expected, String.join(" ", log));
        log.clear();
    }

    private static void assertRefused(Executable call, String... words) {
        String message = assertThrows(IllegalStateException.class, call).getMessage();
        for (String word : words) {
            assertTrue(message.contains(word), message);
        }
    }
}
