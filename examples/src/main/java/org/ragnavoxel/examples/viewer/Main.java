package org.ragnavoxel.examples.viewer;

import java.io.IOException;
import java.io.PrintStream;
import org.ragnavoxel.examples.cli.Launcher;
import org.ragnavoxel.render.RenderStats;
import org.ragnavoxel.voxel.models.Model;
import org.ragnavoxel.voxel.vox.VoxFile;

/** Runs the model viewer from the command line. */
public final class Main {
    private Main() {}

    public static void main(String[] args) {
        System.exit(run(args, System.out, System.err));
    }

    static int run(String[] args, PrintStream out, PrintStream err) {
        var options = new Options();
        return Launcher.run(options, args, out, err, () -> view(options, out));
    }

    /** Returns the number of validation messages. */
    private static int view(Options options, PrintStream out) throws IOException {
        Model model = options.importing.read(options.file, out);
        if (options.frame >= model.frameCount()) {
            throw new IOException(
                    "--frame is %s, but the last frame of %s is %s"
                            .formatted(options.frame, options.file, model.frameCount() - 1));
        }
        if (options.dump != null) {
            Dump.write(model, options.frame, options.dump);
        }
        if (options.convert != null) {
            VoxFile.write(model, options.convert);
        }
        boolean written = options.dump != null || options.convert != null;
        if (written && options.headless && options.screenshot == null && !options.validate) {
            return 0;
        }
        try {
            return show(model, options, out);
        } catch (OutOfMemoryError e) {
            throw new IOException(
                    "Cannot show %s in a heap of %s MiB; raise it with -Xmx in JAVA_OPTS"
                            .formatted(options.file, Runtime.getRuntime().maxMemory() >> 20),
                    e);
        }
    }

    private static int show(Model model, Options options, PrintStream out) {
        RenderStats stats;
        try (var viewer = new Viewer(model, options.frame, options.settings())) {
            viewer.start();
            stats = viewer.renderer().stats();
            boolean watched = !viewer.settings().headless();
            if (watched) {
                out.println(Viewer.CONTROLS);
            }
            boolean running = true;
            while (running) {
                running = viewer.frame() && watched;
            }
            viewer.renderer().flush();
            if (options.screenshot != null && stats.framesFinished() > 0) {
                viewer.renderer().screenshot(options.screenshot);
            }
        }
        return stats.validationMessages();
    }
}
