package org.ragnavoxel.ui.screens;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.audio.Audio;
import org.ragnavoxel.audio.VolumeGroup;
import org.ragnavoxel.render.Camera;
import org.ragnavoxel.render.Display;
import org.ragnavoxel.render.Quality;
import org.ragnavoxel.render.Renderer;
import org.ragnavoxel.ui.Ui;

/** The engine's settings as options. Making it applies those that were stored. */
final class EngineOptions {
    static final String AUTOMATIC = "automatic";
    private static final String VOLUME = "volume.";

    final Option<String> quality;

    /** 0 leaves it to the renderer. */
    final Option<Double> renderScale;

    final Option<Double> fieldOfView;
    final Option<Boolean> fullScreen;
    final Option<Boolean> vsync;
    final Option<Double> uiScale;

    private final StoredOptions stored;
    private final @Nullable Audio audio;
    private final Map<String, Option<Double>> volumes = new LinkedHashMap<>();

    EngineOptions(Ui ui, StoredOptions stored) {
        this.stored = stored;
        Renderer renderer = ui.engine().resource(Renderer.class);
        Display display = ui.engine().resource(Display.class);
        Camera camera = ui.engine().resource(Camera.class);
        quality =
                stored.add(
                        new Option<>(
                                "quality",
                                text -> text.toLowerCase(Locale.ROOT),
                                () ->
                                        renderer.config()
                                                .quality()
                                                .map(EngineOptions::nameOf)
                                                .orElse(AUTOMATIC),
                                name ->
                                        renderer.configure(
                                                name.equals(AUTOMATIC)
                                                        ? renderer.config().withDefaultQuality()
                                                        : renderer.config()
                                                                .withQuality(
                                                                        Quality.valueOf(
                                                                                name.toUpperCase(
                                                                                        Locale
                                                                                                .ROOT))))));
        renderScale =
                stored.add(
                        Option.number(
                                "renderScale",
                                0,
                                1,
                                () -> renderer.config().renderScale().orElse(0),
                                scale ->
                                        renderer.configure(
                                                scale == 0
                                                        ? renderer.config()
                                                                .withAutomaticRenderScale()
                                                        : renderer.config()
                                                                .withRenderScale(scale))));
        fieldOfView =
                stored.add(
                        Option.number(
                                "fieldOfView",
                                20,
                                150,
                                () -> Math.toDegrees(camera.fieldOfView()),
                                degrees -> camera.setFieldOfView(Math.toRadians(degrees))));
        fullScreen =
                stored.add(
                        Option.flag("fullScreen", display::isFullScreen, display::setFullScreen));
        vsync = stored.add(Option.flag("vsync", display::isVsync, display::setVsync));
        uiScale =
                stored.add(
                        Option.number(
                                "uiScale",
                                0.5,
                                4,
                                () -> (double) ui.scale(),
                                scale -> ui.setScale(scale.floatValue())));

        audio = ui.engine().world().tryResource(Audio.class).orElse(null);
        if (audio != null) {
            Audio all = audio;
            volumes.put(
                    "",
                    stored.add(
                            Option.number(
                                    "volume",
                                    0,
                                    4,
                                    () -> (double) all.volume(),
                                    volume -> all.setVolume(volume.floatValue()))));
            // The game may make a group only later, and it must then have the player's volume.
            stored.keys().stream()
                    .filter(
                            key ->
                                    key.startsWith(VOLUME)
                                            && !key.substring(VOLUME.length()).isBlank())
                    .forEach(key -> all.group(key.substring(VOLUME.length())));
            volumes();
        }
    }

    static String nameOf(Quality quality) {
        return quality.name().toLowerCase(Locale.ROOT);
    }

    /** Returns the volumes by the names of their groups, after the master's under no name. */
    Map<String, Option<Double>> volumes() {
        for (VolumeGroup group : audio == null ? List.<VolumeGroup>of() : audio.groups()) {
            volumes.computeIfAbsent(
                    group.name(),
                    name ->
                            stored.add(
                                    Option.number(
                                            VOLUME + name,
                                            0,
                                            4,
                                            () -> (double) group.volume(),
                                            volume -> group.setVolume(volume.floatValue()))));
        }
        return volumes;
    }
}
