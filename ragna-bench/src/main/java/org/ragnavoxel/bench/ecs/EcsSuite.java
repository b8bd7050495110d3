package org.ragnavoxel.bench.ecs;

import java.util.List;
import java.util.Locale;
import org.ragnavoxel.bench.harness.Jmh;
import org.ragnavoxel.bench.harness.Report;
import org.ragnavoxel.bench.harness.Suite;

/** {@code scripts/bench ecs}. */
public final class EcsSuite implements Suite {
    private static final int FEW = 10_000;
    private static final int MANY = 1_000_000;
    private static final String UNIT = "ns an entity";

    @Override
    public void check() {
        int[] order = EcsBenchmark.shuffled(FEW);
        FlatBenchmark flat = new FlatBenchmark();
        flat.count = FEW;
        flat.create();
        flat.iterate();
        flat.iterate();
        for (String name : List.of("bulk", "entity", "plain", "artemis", "dominion")) {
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

    @Override
    public void measure(Report report, boolean quick) {
        measureIteration(report, quick);
        measureSingleEntities(report, quick);
    }

    static void measureIteration(Report report, boolean quick) {
        Timer timer = new Timer(quick);
        iteration(report, timer, FEW, "10k", 12, 2.5);
        iteration(report, timer, MANY, "1m", 5, 3);
    }

    static void measureSingleEntities(Report report, boolean quick) {
        Timer timer = new Timer(quick);
        Peer creator = timer.fasterPeer("create");
        report.add("ecs.create", UNIT, timer.once("create", "bulk"), creator.name, creator.time, 3);
        report.add(
                "ecs.create.single",
                UNIT,
                timer.once("create", "entity"),
                creator.name,
                creator.time);
        Peer destroyer = timer.fasterPeer("destroy");
        report.add(
                "ecs.destroy",
                UNIT,
                timer.once("destroy", "entity"),
                destroyer.name,
                destroyer.time,
                1);
        againstEach(report, timer, "move", "entity", 2);
        double dominionGet = againstEach(report, timer, "get", "bulk", 1.5);
        report.add("ecs.get.world", UNIT, timer.once("get", "entity"), "Dominion", dominionGet);
        report.note(
                String.format(
                        Locale.ROOT,
                        "A million moving entities take %.1f bytes each; the limit is 48.",
                        OurSide.bytesAnEntity(MANY)));
    }

    private static void iteration(
            Report report,
            Timer timer,
            int count,
            String size,
            double chunkTarget,
            double entityTarget) {
        double artemis = timer.iterate("artemis", count).nanos() / count;
        double bulk = timer.iterate("bulk", count).nanos() / count;
        double flat =
                new Jmh(FlatBenchmark.class, "iterate", timer.quick).with("count", count).nanos()
                        / count;
        double entity = timer.iterate("entity", count).nanos() / count;
        report.add("ecs.chunk." + size, UNIT, bulk, "Artemis", artemis, chunkTarget);
        if (count == FEW) {
            report.add("ecs.chunk.limit", UNIT, bulk, "flat float[]", flat, 0.8);
            double plain = timer.iterate("plain", count).withoutVectorModule().nanos() / count;
            report.add("ecs.plain", UNIT, plain, "Artemis", artemis, 2);
        } else {
            report.add("ecs.chunk.limit." + size, UNIT, bulk, "flat float[]", flat);
        }
        report.add("ecs.entity." + size, UNIT, entity, "Artemis", artemis, entityTarget);
        double dominion = timer.iterate("dominion", count).nanos() / count;
        report.add("ecs.entity." + size + ".dominion", UNIT, entity, "Dominion", dominion);
    }

    /** Returns Dominion's time. */
    private static double againstEach(
            Report report, Timer timer, String workload, String side, double target) {
        double ours = timer.once(workload, side);
        double dominion = timer.once(workload, "dominion");
        report.add("ecs." + workload, UNIT, ours, "Dominion", dominion, target);
        report.add(
                "ecs." + workload + ".artemis",
                UNIT,
                ours,
                "Artemis",
                timer.once(workload, "artemis"));
        return dominion;
    }

    private record Peer(String name, double time) {}

    private record Timer(boolean quick) {
        Peer fasterPeer(String workload) {
            double artemis = once(workload, "artemis");
            double dominion = once(workload, "dominion");
            return artemis < dominion
                    ? new Peer("Artemis", artemis)
                    : new Peer("Dominion", dominion);
        }

        Jmh iterate(String side, int count) {
            return of("iterate", side, count);
        }

        double once(String workload, String side) {
            return of(workload, side, MANY).singleShots().nanos() / MANY;
        }

        private Jmh of(String workload, String side, int count) {
            return new Jmh(EcsBenchmark.class, workload, quick)
                    .with("name", side)
                    .with("count", count);
        }
    }
}
