package org.ragnavoxel.examples.bots;

import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.time.Duration;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.ragnavoxel.destruction.DestructionCauses;
import org.ragnavoxel.ecs.SystemInfo;
import org.ragnavoxel.engine.Engine;
import org.ragnavoxel.engine.PhaseInfo;
import org.ragnavoxel.examples.game.tours.Report;
import org.ragnavoxel.examples.game.tours.Series;
import org.ragnavoxel.net.NetPlayer;
import org.ragnavoxel.net.NetServer;
import org.ragnavoxel.net.ServerTerrain;
import org.ragnavoxel.net.dedicated.DedicatedServer;
import org.ragnavoxel.physics.Physics;
import org.ragnavoxel.physics.PhysicsStats;
import org.ragnavoxel.streaming.ChunkStreamer;
import org.ragnavoxel.world.ChangeSet;

/** Measures a server from the end of the warm-up to that of the play. */
final class ServerMeter {
    /** A system that is quicker than this in 99 ticks of 100 is left out of the report. */
    private static final double NOTABLE_MILLIS = 0.25;

    /** The system that calls this meter, after the tick has been timed. */
    private static final String OWN_SYSTEM = "Dedicated: end tick";

    /** What a player had been sent by some time of the play. */
    private record Mark(long bytes, double seconds) {}

    private static final class Traffic {
        private long bytes;
        private double seconds;

        double kbitPerSecond() {
            return 8e-3 * bytes / seconds;
        }
    }

    private final Engine engine;
    private final Scenario scenario;
    private final Series warmUpTicks = new Series();
    private final Series ticks = new Series();
    private final Series tickCpu = new Series();
    private final ThreadMXBean threads = ManagementFactory.getThreadMXBean();
    private final Map<String, Series> systems = new LinkedHashMap<>();
    private final Map<NetPlayer, Mark> marks = new HashMap<>();
    private final Traffic all = new Traffic();
    private final Traffic walker = new Traffic();
    private boolean begun;
    private boolean ended;
    private long begunNanos;
    private long cpuNanosBefore;
    private double cpuSecondsBefore;
    private long droppedBefore;
    private long stepsBefore;
    private int edits;
    private int changes;

    ServerMeter(Engine engine, Scenario scenario) {
        this.engine = engine;
        this.scenario = scenario;
    }

    /** Returns the processor time of this process, or NaN if the system does not tell. */
    static double cpuSeconds() {
        return ProcessHandle.current()
                .info()
                .totalCpuDuration()
                .map(Duration::toMillis)
                .map(millis -> millis / 1e3)
                .orElse(Double.NaN);
    }

    void start() {
        NetServer server = engine.resource(NetServer.class);
        var _ = engine.resource(DedicatedServer.class).onTick(this::ticked);
        var _ = engine.terrain().current().orElseThrow().subscribe(this::changed);
        var _ = server.onJoin(player -> marks.put(player, new Mark(0, seconds())));
        var _ = server.onLeave((player, _) -> count(player));
    }

    double seconds() {
        return begun ? (System.nanoTime() - begunNanos) * 1e-9 : 0;
    }

    void begin() {
        begun = true;
        begunNanos = System.nanoTime();
        cpuSecondsBefore = cpuSeconds();
        droppedBefore = engine.time().droppedSteps();
        stepsBefore = engine.time().steps();
        marks.replaceAll((player, _) -> new Mark(player.stats().sentBytes(), 0));
    }

    Report end() {
        ended = true;
        List.copyOf(marks.keySet()).forEach(this::count);
        var slowest = new Report();
        systems.forEach(
                (name, series) -> {
                    if (series.percentile(99) >= NOTABLE_MILLIS && !name.equals(OWN_SYSTEM)) {
                        slowest.put(name, series);
                    }
                });
        PhysicsStats physics = engine.resource(Physics.class).stats();
        var streamer = (ChunkStreamer) engine.terrain().current().orElseThrow();
        return new Report()
                .put("tickMs", ticks)
                .put("tickCpuMs", tickCpu)
                .put(
                        "tickPriority",
                        engine.resource(DedicatedServer.class).hasPriority() ? "raised" : "normal")
                .put("droppedSteps", (double) (engine.time().droppedSteps() - droppedBefore))
                .put("stepsPerSecond", (engine.time().steps() - stepsBefore) / seconds())
                .put("warmUpTickMs", warmUpTicks)
                .put("kbitPerClient", all.kbitPerSecond())
                .put("kbitLoneWalker", walker.kbitPerSecond())
                .put("serverRssMiB", Report.peakRssMiB())
                .put("streamerMiB", streamer.stats().memoryBytes() / 1048576.0)
                .put("serverCores", (cpuSeconds() - cpuSecondsBefore) / seconds())
                .put("edits", edits)
                .put("changes", changes)
                .put("looseBodies", (double) physics.piecesBroken())
                .put("debris", physics.debris())
                .put("waitingBodies", physics.waitingBodies())
                .put("waitingCharacters", physics.waitingCharacters())
                .put("pendingLoadSolves", physics.pendingLoadSolves())
                .put("repairs", (double) engine.resource(ServerTerrain.class).repairs())
                .put("systemMs", slowest);
    }

    private void ticked(double millis) {
        if (!begun) {
            warmUpTicks.add(millis);
        } else if (!ended) {
            ticks.add(millis);
            tickCpu.add((threads.getCurrentThreadCpuTime() - cpuNanosBefore) * 1e-6);
            for (PhaseInfo phase : engine.phases()) {
                for (SystemInfo system : phase.systems()) {
                    systems.computeIfAbsent(system.name(), _ -> new Series()).add(system.lastMs());
                }
            }
        }
        cpuNanosBefore = threads.getCurrentThreadCpuTime();
    }

    private void changed(ChangeSet change) {
        changes++;
        edits +=
                !change.cause().isConsequence() || change.cause().equals(DestructionCauses.BLAST)
                        ? 1
                        : 0;
    }

    private void count(NetPlayer player) {
        Mark mark = marks.remove(player);
        if (mark != null && begun) {
            for (Traffic traffic :
                    scenario.isLoneWalker(Scenario.botOf(player.name()))
                            ? List.of(all, walker)
                            : List.of(all)) {
                traffic.bytes += Math.max(0, player.stats().sentBytes() - mark.bytes);
                traffic.seconds += seconds() - mark.seconds;
            }
        }
    }
}
