package org.ragnavoxel.engine;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.ecs.Access;
import org.ragnavoxel.ecs.GameSystem;
import org.ragnavoxel.ecs.Scheduler;
import org.ragnavoxel.ecs.Stage;
import org.ragnavoxel.ecs.SystemInfo;
import org.ragnavoxel.ecs.World;

/**
 * The plugins' systems, phase by phase. Each phase has an early and a late half, since the game's
 * own code runs in between, and outside any system.
 */
final class PhaseSchedule {
    final PhaseClock clock = new PhaseClock();

    private final World world;
    private final Map<Phase, Scheduler> early = new EnumMap<>(Phase.class);
    private final Map<Phase, Scheduler> late = new EnumMap<>(Phase.class);
    private final Map<String, String> pluginOfSystem = new HashMap<>();
    private final List<String> plugins = new ArrayList<>();

    PhaseSchedule(World world) {
        this.world = world;
    }

    void addPlugin(String plugin) {
        plugins.add(plugin);
    }

    void add(
            String plugin,
            Phase phase,
            Stage stage,
            String name,
            @Nullable Access access,
            GameSystem system) {
        String fullName = plugin + ": " + Objects.requireNonNull(name, "name");
        if (pluginOfSystem.putIfAbsent(fullName, plugin) != null) {
            throw new IllegalArgumentException(
                    "The plugin '%s' already has a system named '%s'".formatted(plugin, name));
        }
        Scheduler scheduler =
                (stage.compareTo(Stage.UPDATE) < 0 ? early : late)
                        .computeIfAbsent(phase, _ -> new Scheduler());
        if (access == null) {
            scheduler.add(fullName, stage, system);
        } else {
            scheduler.add(fullName, stage, access, system);
        }
    }

    void run(Phase phase, float seconds) {
        runEarly(phase, seconds);
        runLate(phase, seconds);
    }

    void runEarly(Phase phase, float seconds) {
        run(early.get(phase), seconds);
        clock.lap(phase);
    }

    void runLate(Phase phase, float seconds) {
        run(late.get(phase), seconds);
        clock.lap(phase);
    }

    /** Describes a phase, in whose middle the game may have systems. */
    PhaseInfo describe(Phase phase, @Nullable Scheduler games) {
        List<SystemInfo> systems = new ArrayList<>();
        for (Scheduler scheduler : Arrays.asList(early.get(phase), games, late.get(phase))) {
            if (scheduler != null) {
                systems.addAll(scheduler.systems());
            }
        }
        return new PhaseInfo(phase, clock.lastMs(phase), clock.hookMs(phase), systems);
    }

    List<PluginInfo> timings() {
        Map<String, Double> ms = new LinkedHashMap<>();
        plugins.forEach(plugin -> ms.put(plugin, 0.0));
        for (Map<Phase, Scheduler> half : List.of(early, late)) {
            for (Scheduler scheduler : half.values()) {
                for (SystemInfo system : scheduler.systems()) {
                    String plugin = Objects.requireNonNull(pluginOfSystem.get(system.name()));
                    ms.merge(plugin, system.lastMs(), Double::sum);
                }
            }
        }
        return ms.entrySet().stream()
                .map(entry -> new PluginInfo(entry.getKey(), entry.getValue()))
                .toList();
    }

    private void run(@Nullable Scheduler scheduler, float seconds) {
        if (scheduler != null) {
            scheduler.run(world, seconds);
        }
    }
}
