package org.ragnavoxel.examples.soak;

import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.function.DoubleSupplier;
import java.util.function.LongFunction;
import org.ragnavoxel.examples.cli.Launcher;
import org.ragnavoxel.render.RenderStats;
import org.ragnavoxel.render.Renderer;
import org.ragnavoxel.storage.WorldStore;

/** Runs the soak from the command line. Its save is temporary, and is kept after a fault. */
public final class Main {
    /** No single wait takes this long, even with a software driver on a busy machine. */
    private static final Duration HANG = Duration.ofMinutes(5);

    private Main() {}

    public static void main(String[] args) {
        System.exit(run(Land::reference, args, System.out, System.err));
    }

    static int run(LongFunction<Land> lands, String[] args, PrintStream out, PrintStream err) {
        var options = new Options();
        var faults = new Faults(err::println);
        var log = new LogWatch(faults);
        try (var watchdog = new Watchdog(HANG, report -> halt(report, err))) {
            int status =
                    Launcher.run(
                            options,
                            args,
                            out,
                            err,
                            () -> soak(options, lands.apply(options.seed), out, watchdog, faults));
            return faults.all().isEmpty() ? status : 1;
        } finally {
            log.close();
        }
    }

    /** An orderly exit would wait for the thread that hangs. */
    private static void halt(String report, PrintStream err) {
        err.println(report);
        Runtime.getRuntime().halt(1);
    }

    /** Returns the number of validation messages. */
    private static int soak(
            Options options, Land land, PrintStream out, Watchdog watchdog, Faults faults)
            throws IOException {
        Path save = Files.createTempDirectory("ragnavoxel-soak");
        out.println("Saving to " + save);

        var memory = new MemoryLog();
        var soak = new Soak(options, land, save, watchdog, faults);
        Renderer renderer = soak.party.host.renderer();
        RenderStats stats = renderer.stats();
        try (soak) {
            play(soak, options.minutes, memory, out);
            soak.playLast();
            renderer.flush();
            if (options.screenshot != null) {
                renderer.screenshot(options.screenshot);
            }
        }
        watchdog.close();
        out.println(soak.audit.compareWithSave(save));
        out.println(memory.verdict());
        memory.faults().forEach(faults::add);
        if (faults.all().isEmpty()) {
            WorldStore.deleteSave(save);
        }
        return stats.validationMessages();
    }

    /**
     * Plays in rounds of a minute, or of one visit if that is longer, and takes a reading after
     * each.
     */
    private static void play(Soak soak, double minutes, MemoryLog memory, PrintStream out)
            throws IOException {
        long start = System.nanoTime();
        DoubleSupplier played = () -> (System.nanoTime() - start) / 60e9;
        long planned = Math.max(1, Math.round(minutes));
        long least = Math.min(planned, MemoryLog.LEAST_READINGS);
        for (int round = 1;
                soak.party.isRunning() && (round <= least || played.getAsDouble() < minutes);
                round++) {
            do {
                soak.playOnce();
            } while (soak.party.isRunning() && played.getAsDouble() < minutes * round / planned);
            soak.restAtHome(planned >= MemoryLog.LEAST_READINGS);
            out.printf(
                    "%5.1f min: %s; %s%n",
                    played.getAsDouble(), soak.tally(), memory.measure(soak::streamingBytes));
        }
    }
}
