package org.ragnavoxel.bench.ecs;

import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.function.DoubleSupplier;
import java.util.stream.IntStream;
import org.openjdk.jmh.util.Statistics;
import org.ragnavoxel.bench.harness.Jmh;
import org.ragnavoxel.bench.harness.Report;
import org.ragnavoxel.bench.harness.Suite;

/** {@code scripts/bench ecs}. */
public final class EcsSuite implements Suite {
    private static final int FEW = 10_000;
    private static final int MANY = 1_000_000;
    private static final int PASSES = 500;

    @Override
    public void check() {
        checkSides();
        checkFragmentedSides();
        for (String name : List.of("fused", "inTurn", "update")) {
            Suite.requireSame(name + " frames", afterFrames("flat"), afterFrames(name));
        }
        Suite.requireSame("changed", afterChanges("scan"), afterChanges("changed"));
    }

    @Override
    public void measure(Report report, boolean quick) {
        Results results = new Results(report, quick);
        results.iteration(FEW, "10k", 12, 2.5);
        results.iteration(MANY, "1m", 5, 3);
        results.frames();
        results.singleEntities();
        results.fragmented();
    }

    private static void checkSides() {
        int[] order = EcsBenchmark.shuffled(FEW);
        FlatBenchmark flat = new FlatBenchmark();
        flat.count = FEW;
        flat.create();
        flat.iterate();
        flat.iterate();
        for (String name :
                List.of("bulk", "batch", "entity", "update", "plain", "artemis", "dominion")) {
            try (Side side = Side.named(name, FEW)) {
                side.create(true);
                side.iterate();
                side.add();
                Suite.requireSame(name + " add", List.of(FEW, FEW), side.counts());
                side.remove();
                Suite.requireSame(name + " remove", List.of(FEW, 0), side.counts());
                side.iterate();
                Suite.requireSame(name + " positions", flat.get(order), side.get(order));
                side.destroy();
                Suite.requireSame(name + " destroy", List.of(0, 0), side.counts());
            }
        }
    }

    private static void checkFragmentedSides() {
        int count = 1000;
        int kinds = FragmentedBenchmark.KINDS;
        int[] added = Arrays.copyOf(EcsBenchmark.shuffled(count), count / 2);
        int[] removed = Arrays.copyOf(added, count / 4);
        List<Integer> kept = IntStream.of(added).skip(removed.length).boxed().toList();
        for (String name : List.of("ours", "dominion", "artemis")) {
            try (FragmentedSide side = FragmentedSide.named(name, count, kinds)) {
                side.create();
                side.add(added);
                side.remove(removed);
                for (int i = 0; i < count; i++) {
                    Suite.requireSame(
                            name + " fragmented",
                            List.of((float) i, i % kinds, kept.contains(i)),
                            side.describe(i));
                }
            }
        }
    }

    private static float[][] afterFrames(String name) {
        FrameBenchmark sparks = new FrameBenchmark();
        try {
            sparks.name = name;
            sparks.count = 2500;
            sparks.create();
            for (int frame = 0; frame < 3; frame++) {
                sparks.frame();
            }
            return sparks.values();
        } finally {
            sparks.close();
        }
    }

    private static float[] afterChanges(String name) {
        ChangedBenchmark positions = new ChangedBenchmark();
        try {
            positions.name = name;
            positions.count = FEW;
            positions.create();
            for (int round = 0; round < 3; round++) {
                positions.change();
                positions.read();
            }
            return positions.sums;
        } finally {
            positions.close();
        }
    }

    /** One side's nanoseconds an entity, measured when a result first needs them. */
    private static final class Time {
        final String side;
        private final DoubleSupplier measure;
        private double nanos = Double.NaN;

        Time(String side, DoubleSupplier measure) {
            this.side = side;
            this.measure = measure;
        }

        Time(String side, Jmh benchmark, int entities) {
            this(side, () -> benchmark.nanos() / entities);
        }

        double nanos() {
            if (Double.isNaN(nanos)) {
                nanos = measure.getAsDouble();
            }
            return nanos;
        }
    }

    private record Results(Report report, boolean quick) {
        void iteration(int count, String size, double chunkTarget, double entityTarget) {
            Time[] peers = {iterate("Artemis", count), iterate("Dominion", count)};
            Time bulk = iterate("bulk", count);
            Jmh arrays = new Jmh(FlatBenchmark.class, "iterate", quick).with("count", count);
            Time flat = new Time("flat float[]", arrays, count);
            add("ecs.chunk." + size, chunkTarget, bulk, peers);
            if (count == FEW) {
                add("ecs.chunk.limit", 0.8, bulk, flat);
                Jmh plain = of("iterate", "plain", count).withoutVectorModule();
                add("ecs.plain", 2, new Time("plain", plain, count), peers);
                add("ecs.update", 6, iterate("update", count), peers);
            } else {
                add("ecs.chunk.limit." + size, 0.55, bulk, flat);
                add("ecs.update." + size, 0, iterate("update", count), peers);
            }
            add("ecs.entity." + size, entityTarget, iterate("entity", count), peers);
        }

        void frames() {
            Time flat = named("flat float[]", FrameBenchmark.class, "frame", "flat");
            Time fused = named("fused", FrameBenchmark.class, "frame", "fused");
            add("ecs.frame", 1.5, fused, flat);
            add(
                    "ecs.frame.fusion",
                    0,
                    fused,
                    named("ours, in turn", FrameBenchmark.class, "frame", "inTurn"));
            add(
                    "ecs.frame.update",
                    0,
                    named("update", FrameBenchmark.class, "frame", "update"),
                    flat);
            add(
                    "ecs.changed",
                    5,
                    named("changed", ChangedBenchmark.class, "read", "changed"),
                    named("ours, a full scan", ChangedBenchmark.class, "read", "scan"));
        }

        void singleEntities() {
            Time[] creators = {once("create", "Artemis"), once("create", "Dominion")};
            add("ecs.create", 3, once("create", "bulk"), creators);
            add("ecs.create.single", 0, once("create", "entity"), creators);
            add(
                    "ecs.destroy",
                    1,
                    once("destroy", "entity"),
                    once("destroy", "Artemis"),
                    once("destroy", "Dominion"));

            Time move = once("move", "entity");
            Time[] movers = {once("move", "Artemis"), once("move", "Dominion")};
            add("ecs.move", 0, move, movers);
            add("ecs.move.dominion", 2, move, movers[1]);

            Time get = once("get", "bulk");
            Time[] readers = {once("get", "Artemis"), once("get", "Dominion")};
            add("ecs.get", 0, get, readers);
            add("ecs.get.dominion", 1.5, get, readers[1]);
            add("ecs.get.world", 0, once("get", "entity"), readers);
            add("ecs.get.batch", 1.5, once("get", "batch"), readers);

            if (report.wants("ecs.get.world")) {
                note(
                        "In the cache, World.get takes %.1f ns, set %.1f ns, and create with destroy %.1f ns.",
                        cached("get"), cached("set"), cached("createAndDestroy"));
            }
            if (report.wants("ecs.create")) {
                note(
                        "A million moving entities take %.1f bytes each; the limit is 48.",
                        OurSide.bytesAnEntity(MANY));
            }
        }

        void fragmented() {
            Time ours = passes("Ours");
            add("ecs.move.fragmented", 2, ours, passes("Dominion"));
            add("ecs.move.fragmented.artemis", 0, ours, passes("Artemis"));
            add("ecs.create.fragmented", 0.333, creation(FragmentedBenchmark.KINDS), creation(1));
        }

        /** Judges a time against that of the fastest of some peers. */
        private void add(String name, double target, Time ours, Time... peers) {
            if (report.wants(name)) {
                double time = ours.nanos();
                Time peer =
                        Arrays.stream(peers)
                                .min(Comparator.comparingDouble(Time::nanos))
                                .orElseThrow();
                report.add(name, "ns an entity", time, peer.side, peer.nanos(), target);
            }
        }

        @SuppressWarnings("AnnotateFormatMethod") // The annotation would be a dependency.
        private void note(String pattern, Object... values) {
            report.note(String.format(Locale.ROOT, pattern, values));
        }

        private Time passes(String side) {
            Jmh benchmark =
                    new Jmh(FragmentedBenchmark.class, "move", quick)
                            .with("name", side.toLowerCase(Locale.ROOT))
                            .firstCalls(PASSES);
            return new Time(
                    side,
                    () -> {
                        Statistics passes = benchmark.statistics();
                        note(
                                "%s: the longest of the first %d fragmented passes takes %.1f ms, and the median %.1f ms.",
                                side,
                                PASSES,
                                passes.getMax() / 1e6,
                                passes.getPercentile(50) / 1e6);
                        return passes.getMean() * 10 / FragmentedBenchmark.COUNT;
                    });
        }

        private Time creation(int kinds) {
            Jmh benchmark =
                    new Jmh(FragmentedBenchmark.class, "create", quick).with("kinds", kinds);
            return new Time("ours, one archetype", benchmark, FragmentedBenchmark.COUNT);
        }

        private double cached(String method) {
            return new Jmh(SingleBenchmark.class, method, quick).nanos() / SingleBenchmark.COUNT;
        }

        private Time named(String side, Class<?> type, String method, String name) {
            return new Time(side, new Jmh(type, method, quick).with("name", name), MANY);
        }

        private Time iterate(String side, int count) {
            return new Time(side, of("iterate", side, count), count);
        }

        private Time once(String workload, String side) {
            return new Time(side, of(workload, side, MANY).singleShots(), MANY);
        }

        private Jmh of(String workload, String side, int count) {
            return new Jmh(EcsBenchmark.class, workload, quick)
                    .with("name", side.toLowerCase(Locale.ROOT))
                    .with("count", count);
        }
    }
}
