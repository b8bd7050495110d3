package org.ragnavoxel.vulkan.internal;

import static org.junit.jupiter.api.Assertions.assertEquals;

import org.ragnavoxel.app.Application;
import org.ragnavoxel.app.ApplicationSettings;
import org.ragnavoxel.render.Picture;
import org.ragnavoxel.render.Quality;

/** A validated application with no terrain, which a test fills between frames. */
final class Sketch extends Application {
    static final double STEP = 1.0 / 60;

    Sketch(int width, int height) {
        super(
                ApplicationSettings.builder()
                        .headless(true)
                        .size(width, height)
                        .quality(Quality.LOW)
                        .validate(true)
                        .build());
    }

    Picture picture(double seconds) {
        frame(seconds);
        Picture picture = renderer().capture();
        assertEquals(0, renderer().stats().validationMessages());
        return picture;
    }
}
