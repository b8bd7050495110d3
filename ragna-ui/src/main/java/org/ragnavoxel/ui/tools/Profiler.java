package org.ragnavoxel.ui.tools;

import java.util.List;
import java.util.Locale;
import org.ragnavoxel.ecs.SystemInfo;
import org.ragnavoxel.engine.Engine;
import org.ragnavoxel.engine.Phase;
import org.ragnavoxel.engine.PhaseInfo;
import org.ragnavoxel.render.RenderStats;
import org.ragnavoxel.render.Renderer;
import org.ragnavoxel.ui.Alignment;
import org.ragnavoxel.ui.Drawing;
import org.ragnavoxel.ui.Justify;
import org.ragnavoxel.ui.Label;
import org.ragnavoxel.ui.Panel;
import org.ragnavoxel.ui.Screen;
import org.ragnavoxel.ui.ScrollView;
import org.ragnavoxel.ui.Theme;
import org.ragnavoxel.ui.Ui;

/**
 * A HUD that shows where the time goes while the game is played: the true length of each of the
 * last 240 frames, and the milliseconds of the phases, the slowest systems and the GPU's passes.
 */
public final class Profiler {
    private static final double REFRESH_SECONDS = 0.5;
    private static final int SYSTEMS = 12;

    private final Ui ui;
    private final RenderStats stats;
    private final FrameGraph graph;
    private final Label summary = new Label("").small().singleLine();
    private final TimeTable phases = new TimeTable("Phases", 0);
    private final TimeTable systems = new TimeTable("Slowest systems", SYSTEMS);
    private final TimeTable passes = new TimeTable("GPU passes", 0);
    private int frames;
    private double untilRefresh;

    private Profiler(Ui ui) {
        this.ui = ui;
        stats = ui.engine().resource(Renderer.class).stats();
        graph = new FrameGraph(ui);
    }

    /** Returns the screen. */
    public static Screen create(Ui ui) {
        return new Profiler(ui).screen();
    }

    private Screen screen() {
        Panel card =
                Panel.card(
                        Panel.row(new Label("Frames").bold().grow().shrink(0), summary),
                        new Drawing(graph).height(56),
                        new ScrollView(
                                Panel.row(phases.panel(), systems.panel(), passes.panel())
                                        .align(Alignment.START)
                                        .gap(20)
                                        .wrap()));
        Screen screen =
                Screen.hud(
                        card.padding(12).width(3 * TimeTable.WIDTH + 64).onUpdate(_ -> update()));
        screen.root().justify(Justify.START).align(Alignment.START);
        return screen.onOpen(graph::clear);
    }

    private void update() {
        Engine engine = ui.engine();
        double seconds = engine.time().wallSeconds();
        if (seconds == 0) {
            return;
        }
        graph.add(1000 * seconds);
        for (PhaseInfo phase : engine.phases()) {
            String name = phase.phase().name();
            // The wait for the GPU and the display lies within drawing, and is no work.
            double waitMs =
                    phase.phase() == Phase.DRAWING ? Math.min(stats.waitMs(), phase.lastMs()) : 0;
            phases.add(
                    name.charAt(0) + name.substring(1).replace('_', ' ').toLowerCase(Locale.ROOT),
                    phase.lastMs() - waitMs);
            if (phase.phase() == Phase.DRAWING) {
                phases.add("Waiting for the GPU", waitMs);
            }
            if (phase.hookMs() > 0) {
                systems.add(
                        phase.phase() == Phase.UPDATE ? "onUpdate" : "onFixedStep", phase.hookMs());
            }
            for (SystemInfo system : phase.lastMs() > 0 ? phase.systems() : List.<SystemInfo>of()) {
                systems.add(
                        system.name(),
                        system.lastMs() >= waitMs ? system.lastMs() - waitMs : system.lastMs());
            }
        }
        List<String> names = stats.passNames();
        for (int pass = 0; pass < names.size(); pass++) {
            passes.add(names.get(pass), stats.passMs(pass));
        }
        frames++;
        untilRefresh -= seconds;
        if (untilRefresh <= 0) {
            int bar = (ui.theme().colour(Theme.Role.ACCENT) & 0xFFFFFF) | 0x66000000;
            List.of(phases, systems, passes).forEach(table -> table.refresh(frames, bar));
            summary.setText(graph.summary());
            frames = 0;
            untilRefresh = REFRESH_SECONDS;
        }
    }
}
