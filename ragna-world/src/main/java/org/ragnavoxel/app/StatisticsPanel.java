package org.ragnavoxel.app;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.ragnavoxel.ecs.SystemInfo;
import org.ragnavoxel.engine.Engine;
import org.ragnavoxel.engine.PluginInfo;
import org.ragnavoxel.objects.VoxelObjects;
import org.ragnavoxel.overlay.Font;
import org.ragnavoxel.overlay.Overlay;
import org.ragnavoxel.overlay.TextStyle;
import org.ragnavoxel.render.RenderStats;
import org.ragnavoxel.streaming.ChunkStreamer;
import org.ragnavoxel.streaming.StreamingStats;

/** Shows where the time of a frame goes, in the top right corner of the overlay. */
final class StatisticsPanel {
    private record Row(String name, String value, boolean heading) {}

    private static final double REFRESH_SECONDS = 0.25;
    private static final float WIDTH = 228;
    private static final float MARGIN = 10;
    private static final float ROW = 16;
    private static final float GAP = 6;
    private static final float GRAPH = 34;
    private static final float GRAPH_MS = 40;
    private static final float SMOOTH_MS = 17.5f;
    private static final int BAR = 2;
    private static final int LONGEST_NAME = 22;

    private final TextStyle name = TextStyle.of(12).withColour(0xFFB9C2CE);
    private final TextStyle heading = TextStyle.of(12).withFont(Font.bold());
    private final TextStyle value = TextStyle.of(12).withAlign(TextStyle.Align.RIGHT);
    private final float[] frameMs = new float[(int) (WIDTH - 2 * MARGIN) / BAR];
    private final List<Row> rows = new ArrayList<>();
    private final Engine engine;
    private final Overlay overlay;
    private int newest;
    private int frames;
    private double seconds;
    private double mainMs;
    private double longestMs;

    StatisticsPanel(Engine engine, Overlay overlay) {
        this.engine = engine;
        this.overlay = overlay;
    }

    /** Takes a frame's length, and how long the last kept the main thread busy. */
    void note(double frameSeconds, double busyMs) {
        newest = (newest + 1) % frameMs.length;
        frameMs[newest] = (float) (1000 * frameSeconds);
        frames++;
        seconds += frameSeconds;
        mainMs += busyMs;
        longestMs = Math.max(longestMs, frameMs[newest]);
    }

    void draw(RenderStats stats) {
        if (rows.isEmpty() || seconds >= REFRESH_SECONDS) {
            refresh(stats);
        }
        float left = overlay.width() - WIDTH - MARGIN;
        for (int next = 0; next < rows.size(); left -= WIDTH + GAP) {
            next = drawColumn(left, next);
        }
    }

    /** Draws the rows that fit, from one on, and returns the first that did not. */
    private int drawColumn(float left, int first) {
        float top = 2 * MARGIN + (first == 0 ? GRAPH : -GAP);
        float bottom = top;
        int end = first;
        do {
            bottom += rows.get(end++).heading() ? ROW + GAP : ROW;
        } while (end < rows.size() && bottom + ROW + GAP + 2 * MARGIN <= overlay.height());
        overlay.roundedRectangle(left, MARGIN, WIDTH, bottom, 8, 0xD010141B);
        if (first == 0) {
            drawGraph(left + MARGIN, top);
        }
        for (int i = first; i < end; i++, top += ROW) {
            Row row = rows.get(i);
            top += row.heading() ? GAP : 0;
            overlay.text(row.name(), left + MARGIN, top, row.heading() ? heading : name);
            overlay.text(row.value(), left + WIDTH - MARGIN, top, value);
        }
        return end;
    }

    private void drawGraph(float left, float bottom) {
        overlay.rectangle(left, bottom - GRAPH, BAR * frameMs.length, GRAPH, 0x18FFFFFF);
        for (int i = 0; i < frameMs.length; i++) {
            float ms = frameMs[(newest + 1 + i) % frameMs.length];
            float height = GRAPH * Math.min(ms / GRAPH_MS, 1);
            int colour =
                    ms <= SMOOTH_MS ? 0xFF5FC98A : ms <= 2 * SMOOTH_MS ? 0xFFE8C15A : 0xFFE8685A;
            overlay.rectangle(left + BAR * i, bottom - height, BAR, height, colour);
        }
    }

    private void refresh(RenderStats stats) {
        rows.clear();
        double perSecond = seconds > 0 ? frames / seconds : 0;
        rows.add(new Row("Frame", format("%.0f a second", perSecond), true));
        addMs("length", 1000 * seconds / Math.max(frames, 1), false);
        addMs("longest", longestMs, false);
        addMs("main thread", mainMs / Math.max(frames, 1), false);
        frames = 0;
        seconds = 0;
        mainMs = 0;
        longestMs = 0;
        addMs("GPU", stats.gpuMs(), true);
        List<String> passes = stats.passNames();
        for (int pass = 0; pass < passes.size(); pass++) {
            addMs(passes.get(pass), stats.passMs(pass), false);
        }
        addSystems("Fixed systems", engine.fixedSystems().systems());
        addSystems("Frame systems", engine.frameSystems().systems());
        addPlugins(engine.plugins());
        rows.add(new Row("Drawn", "", true));
        addCount("quads", stats.quadsDrawn());
        addCount("quads resident", stats.quadsResident());
        engine.world().tryResource(VoxelObjects.class).ifPresent(this::addObjects);
        engine.world()
                .tryResource(ChunkStreamer.class)
                .map(ChunkStreamer::stats)
                .ifPresent(this::addStreamer);
    }

    private void addPlugins(List<PluginInfo> plugins) {
        addMs("Plugins", plugins.stream().mapToDouble(PluginInfo::lastMs).sum(), true);
        plugins.forEach(plugin -> addMs(plugin.name(), plugin.lastMs(), false));
    }

    private void addObjects(VoxelObjects objects) {
        addCount("objects", objects.objectsDrawn());
        addCount("lights", objects.lightsDrawn());
    }

    private void addSystems(String title, List<SystemInfo> systems) {
        if (!systems.isEmpty()) {
            addMs(title, systems.stream().mapToDouble(SystemInfo::lastMs).sum(), true);
            systems.forEach(system -> addMs(system.name(), system.lastMs(), false));
        }
    }

    private void addStreamer(StreamingStats stats) {
        addMs("Streamer", stats.updateMs(), true);
        addCount("chunks", stats.residentChunks());
        addCount("chunks lagging", stats.laggingChunks());
        addCount("sections", stats.sectionsDrawn());
        addCount("jobs generating", stats.generatingJobs());
        addCount("jobs meshing", stats.meshingJobs());
        rows.add(new Row("memory", format("%,d MiB", stats.memoryBytes() >> 20), false));
    }

    private void addMs(String label, double ms, boolean isHeading) {
        String shown =
                label.length() > LONGEST_NAME ? label.substring(0, LONGEST_NAME - 1) + "…" : label;
        rows.add(new Row(shown, format("%.2f ms", ms), isHeading));
    }

    private void addCount(String label, long count) {
        rows.add(new Row(label, format("%,d", count), false));
    }

    @SuppressWarnings("AnnotateFormatMethod") // The annotation's library is no dependency.
    private static String format(String pattern, Number number) {
        return String.format(Locale.ROOT, pattern, number);
    }
}
