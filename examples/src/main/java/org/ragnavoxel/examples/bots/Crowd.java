package org.ragnavoxel.examples.bots;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Function;

/** Runs the bots' engines in real time, on a few threads that each own some. */
final class Crowd implements AutoCloseable {
    private final Play play;
    private final List<Runner> runners = new ArrayList<>();
    private final CompletableFuture<Void> failure = new CompletableFuture<>();
    private volatile boolean closing;

    Crowd(Play play) {
        this.play = play;
        int players = play.scenario.players;
        int threads = Math.clamp(Runtime.getRuntime().availableProcessors() / 2, 1, players);
        for (int i = 0; i < threads; i++) {
            runners.add(new Runner(i));
        }
        Map<Integer, SharedTerrain> lands = new HashMap<>();
        for (int bot = 0; bot < players; bot++) {
            runners.get(bot % threads)
                    .lands
                    .put(
                            bot,
                            lands.computeIfAbsent(
                                    play.scenario.groupOf(bot),
                                    _ -> new SharedTerrain(play.scenario.land)));
        }
        runners.forEach(runner -> runner.thread.start());
    }

    /** Asks each bot something between two of its frames, and throws what any bot has thrown. */
    <T> Map<Integer, T> ask(Function<Bot, T> question) {
        List<CompletableFuture<Map<Integer, T>>> parts =
                runners.stream().map(runner -> runner.ask(question)).toList();
        Map<Integer, T> answers = new TreeMap<>();
        for (var part : parts) {
            CompletableFuture.anyOf(failure, part).join();
            answers.putAll(part.join());
        }
        return answers;
    }

    @Override
    public void close() {
        play.close();
        closing = true;
        runners.forEach(runner -> runner.ended.join());
    }

    private final class Runner {
        final Map<Integer, SharedTerrain> lands = new TreeMap<>();
        final Thread thread;
        final CompletableFuture<Boolean> ended = new CompletableFuture<>();

        private final Map<Integer, Bot> bots = new TreeMap<>();
        private final Queue<Runnable> questions = new ConcurrentLinkedQueue<>();

        Runner(int number) {
            thread = Thread.ofPlatform().name("bots-" + number).daemon().unstarted(this::run);
        }

        <T> CompletableFuture<Map<Integer, T>> ask(Function<Bot, T> question) {
            var answers = new CompletableFuture<Map<Integer, T>>();
            questions.add(
                    () -> {
                        Map<Integer, T> own = new HashMap<>();
                        bots.forEach((number, bot) -> own.put(number, question.apply(bot)));
                        answers.complete(own);
                    });
            return answers;
        }

        private void run() {
            try {
                try {
                    lands.forEach((number, land) -> bots.put(number, new Bot(play, number, land)));
                    bots.values().forEach(Bot::start);
                    runFrames();
                } finally {
                    bots.values().forEach(Bot::close);
                    bots.clear();
                    lands.clear();
                }
            } catch (RuntimeException | Error thrown) {
                failure.completeExceptionally(thrown);
            } finally {
                ended.complete(true);
            }
        }

        private void runFrames() {
            long step = (long) (Bot.STEP_SECONDS * 1e9);
            for (long done = System.nanoTime(); !closing; ) {
                long steps = (System.nanoTime() - done) / step;
                if (steps == 0) {
                    LockSupport.parkNanos(done + step - System.nanoTime());
                    continue;
                }
                done += steps * step;
                for (Bot bot : bots.values()) {
                    // A signal has asked it to stop.
                    if (!bot.frame(steps * Bot.STEP_SECONDS)) {
                        play.close();
                        closing = true;
                    }
                }
                for (Runnable next = questions.poll(); next != null; next = questions.poll()) {
                    next.run();
                }
            }
        }
    }
}
