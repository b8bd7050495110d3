package org.ragnavoxel.app;

import java.util.Objects;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.engine.EngineSettings;
import org.ragnavoxel.engine.Plugins;
import org.ragnavoxel.render.Quality;

/** What an {@link Application} opens, how it keeps time, and which plugins it has. Immutable. */
public final class ApplicationSettings {
    private static final int MAX_SIZE = 16_384;
    private static final long MIN_GPU_MEMORY_BYTES = 128 << 20;

    private final String title;
    private final int width;
    private final int height;
    private final boolean headless;
    private final boolean vsync;
    private final boolean fullScreen;
    private final boolean validate;
    private final @Nullable Quality quality;
    private final boolean adaptive;
    private final long gpuMemoryLimitBytes;
    private final EngineSettings engine;

    private ApplicationSettings(Builder builder) {
        title = builder.title;
        width = builder.width;
        height = builder.height;
        headless = builder.headless;
        vsync = builder.vsync;
        fullScreen = builder.fullScreen;
        validate = builder.validate;
        quality = builder.quality;
        adaptive = builder.adaptive;
        gpuMemoryLimitBytes = builder.gpuMemoryLimitBytes;
        engine = builder.engine.build();
    }

    /** Returns the defaults, which {@link Builder} lists. */
    public static ApplicationSettings defaults() {
        return builder().build();
    }

    /** Returns a builder that holds the defaults. */
    public static Builder builder() {
        return new Builder(EngineSettings.builder().plugins(_ -> DefaultPlugins.ALL));
    }

    /** Returns a builder that holds these settings. */
    public Builder toBuilder() {
        Builder builder =
                new Builder(engine.toBuilder())
                        .title(title)
                        .size(width, height)
                        .headless(headless)
                        .vsync(vsync)
                        .fullScreen(fullScreen)
                        .validate(validate)
                        .adaptive(adaptive)
                        .gpuMemoryLimitBytes(gpuMemoryLimitBytes);
        return quality == null ? builder : builder.quality(quality);
    }

    /** Returns the title of the window. */
    public String title() {
        return title;
    }

    /** Returns the width to start with, in logical pixels. */
    public int width() {
        return width;
    }

    /** Returns the height to start with, in logical pixels. */
    public int height() {
        return height;
    }

    /** Returns whether frames are drawn off screen, with no window. */
    public boolean headless() {
        return headless;
    }

    /** Returns whether a window's frames wait for the display. */
    public boolean vsync() {
        return vsync;
    }

    /** Returns whether the window starts by filling a monitor. */
    public boolean fullScreen() {
        return fullScreen;
    }

    /** Returns whether the graphics API's validation layers run. */
    public boolean validate() {
        return validate;
    }

    /** Returns the quality asked for; empty to suit the device. */
    public Optional<Quality> quality() {
        return Optional.ofNullable(quality);
    }

    /** Returns whether a window takes its quality and render scale from measured frames. */
    public boolean adaptive() {
        return adaptive;
    }

    /** Returns the most GPU memory that the renderer may use, if the device has that to spare. */
    public long gpuMemoryLimitBytes() {
        return gpuMemoryLimitBytes;
    }

    /** Returns the length of a fixed step. */
    public double fixedStepSeconds() {
        return engine.fixedStepSeconds();
    }

    /** Returns the most fixed steps that one frame runs. */
    public int maxCatchUpSteps() {
        return engine.maxCatchUpSteps();
    }

    /** Returns how long {@code awaitSettled} may wait before it throws. */
    public double settleTimeoutSeconds() {
        return engine.settleTimeoutSeconds();
    }

    /** Returns the plugins. The window is not among them, since every application has it. */
    public Plugins plugins() {
        return engine.plugins();
    }

    EngineSettings engine() {
        return engine;
    }

    /** Collects settings, and refuses a bad one as it is set. For one thread at a time. */
    public static final class Builder {
        private String title = "Ragnavoxel";
        private int width = 1600;
        private int height = 900;
        private boolean headless;
        private boolean vsync = true;
        private boolean fullScreen;
        private boolean validate;
        private @Nullable Quality quality;
        private boolean adaptive = true;
        private long gpuMemoryLimitBytes = Long.MAX_VALUE;
        private final EngineSettings.Builder engine;

        private Builder(EngineSettings.Builder engine) {
            this.engine = engine;
        }

        /** Sets the title of the window, by default "Ragnavoxel". */
        public Builder title(String title) {
            this.title = Objects.requireNonNull(title, "title");
            return this;
        }

        /**
         * Sets the size to start with in logical pixels, each side from 1 to 16,384. By default
         * 1600 × 900.
         */
        public Builder size(int widthPixels, int heightPixels) {
            if (Math.min(widthPixels, heightPixels) < 1
                    || Math.max(widthPixels, heightPixels) > MAX_SIZE) {
                throw new IllegalArgumentException(
                        "Each side must be from 1 to %s pixels, not %s x %s"
                                .formatted(MAX_SIZE, widthPixels, heightPixels));
            }
            width = widthPixels;
            height = heightPixels;
            return this;
        }

        /** Sets whether to draw off screen, which needs no display. By default false. */
        public Builder headless(boolean headless) {
            this.headless = headless;
            return this;
        }

        /** Sets whether a window's frames wait for the display. By default true. */
        public Builder vsync(boolean vsync) {
            this.vsync = vsync;
            return this;
        }

        /** Sets whether the window starts by filling a monitor. By default false. */
        public Builder fullScreen(boolean fullScreen) {
            this.fullScreen = fullScreen;
            return this;
        }

        /** Sets whether to run the validation layers, which must be installed. By default false. */
        public Builder validate(boolean validate) {
            this.validate = validate;
            return this;
        }

        /** Sets the quality. By default the renderer picks one that suits the device. */
        public Builder quality(Quality quality) {
            this.quality = Objects.requireNonNull(quality, "quality");
            return this;
        }

        /**
         * Sets whether a window's first start measures its frames, to pick and remember the quality
         * and the render scale that the game leaves open. By default true. With false, and always
         * off screen, the picture depends on no measurement.
         */
        public Builder adaptive(boolean adaptive) {
            this.adaptive = adaptive;
            return this;
        }

        /**
         * Caps the renderer's GPU memory, at 128 MiB or more. By default only the device limits it.
         */
        public Builder gpuMemoryLimitBytes(long bytes) {
            if (bytes < MIN_GPU_MEMORY_BYTES) {
                throw new IllegalArgumentException(
                        "gpuMemoryLimitBytes must be at least %d (128 MiB), not %d"
                                .formatted(MIN_GPU_MEMORY_BYTES, bytes));
            }
            gpuMemoryLimitBytes = bytes;
            return this;
        }

        /** Sets the length of a fixed step, above 0. By default 1/60 s. */
        public Builder fixedStepSeconds(double seconds) {
            engine.fixedStepSeconds(seconds);
            return this;
        }

        /**
         * Sets the most fixed steps that one frame runs, by default 5. Time beyond them is dropped,
         * so that a slow machine runs the game slowly instead of falling ever further behind.
         */
        public Builder maxCatchUpSteps(int steps) {
            engine.maxCatchUpSteps(steps);
            return this;
        }

        /** Sets how long {@code awaitSettled} may wait, above 0 or infinite. By default 600 s. */
        public Builder settleTimeoutSeconds(double seconds) {
            engine.settleTimeoutSeconds(seconds);
            return this;
        }

        /**
         * Changes the plugins so far, which start as the engine's own features, as in {@code
         * plugins(all -> all.with(new MyPlugin()).without(AudioPlugin.class))}.
         */
        public Builder plugins(UnaryOperator<Plugins> change) {
            engine.plugins(change);
            return this;
        }

        /** Returns the settings so far. */
        public ApplicationSettings build() {
            return new ApplicationSettings(this);
        }
    }
}
