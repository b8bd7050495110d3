package org.ragnavoxel.examples.soak;

import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.LongFunction;
import org.ragnavoxel.examples.cli.Launcher;
import org.ragnavoxel.render.RenderStats;

/** Runs the soak from the command line. Its save is temporary, and is kept after a fault. */
public final class Main {
    private Main() {}

    public static void main(String[] args) {
        System.exit(run(Land::reference, args, System.out, System.err));
    }

    static int run(LongFunction<Land> lands, String[] args, PrintStream out, PrintStream err) {
        var options = new Options();
        List<String> faults = new ArrayList<>();
        int status =
                Launcher.run(
                        options,
                        args,
                        out,
                        err,
                        () -> soak(options, lands.apply(options.seed), out, faults));
        faults.forEach(err::println);
        return faults.isEmpty() ? status : 1;
    }

    /** Returns the number of validation messages. */
    private static int soak(Options options, Land land, PrintStream out, List<String> faults)
            throws IOException {
        Path save = Files.createTempDirectory("ragnavoxel-soak");
        out.println("Saving to " + save);

        var ledger = new Ledger(land.source());
        var memory = new MemoryLog();
        RenderStats stats;
        try (var soak = new Soak(options, land, save, ledger)) {
            soak.start();
            stats = soak.renderer().stats();
            long start = System.nanoTime();
            int rounds = (int) Math.max(1, Math.round(options.minutes));
            for (int round = 1; round <= rounds && soak.isRunning(); round++) {
                while (soak.isRunning()
                        && System.nanoTime() - start < options.minutes * 60e9 * round / rounds) {
                    soak.playOnce();
                }
                soak.restAtHome();
                out.printf(
                        "%5.1f min: %s; %s%n",
                        (System.nanoTime() - start) / 60e9, soak.tally(), memory.measure());
            }
            // Nothing is flushed after these edits, so closing has to save them.
            soak.playOnce();
            soak.renderer().flush();
            if (options.screenshot != null) {
                soak.renderer().screenshot(options.screenshot);
            }
        }
        out.println(ledger.compareWithSave(save));
        out.println(memory.verdict());
        faults.addAll(ledger.faults());
        faults.addAll(memory.faults());
        if (faults.isEmpty()) {
            try (var files = Files.walk(save)) {
                for (Path file : files.sorted(Comparator.reverseOrder()).toList()) {
                    Files.delete(file);
                }
            }
        }
        return stats.validationMessages();
    }
}
