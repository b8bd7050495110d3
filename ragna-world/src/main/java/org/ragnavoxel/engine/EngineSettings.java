package org.ragnavoxel.engine;

import java.util.Objects;
import java.util.function.UnaryOperator;
import org.ragnavoxel.work.PendingWork;

/** How an {@link Engine} keeps time, and which plugins it has. Immutable. */
public final class EngineSettings {
    private static final Plugins DEFAULT_PLUGINS =
            Plugins.of(
                    new TransformPlugin(),
                    new AnimationPlugin(),
                    new SavingPlugin(),
                    new TerrainPlugin());

    private final double fixedStepSeconds;
    private final int maxCatchUpSteps;
    private final double settleTimeoutSeconds;
    private final Plugins plugins;

    private EngineSettings(Builder builder) {
        fixedStepSeconds = builder.fixedStepSeconds;
        maxCatchUpSteps = builder.maxCatchUpSteps;
        settleTimeoutSeconds = builder.settleTimeoutSeconds;
        plugins = builder.plugins;
    }

    /** Returns the defaults, which {@link Builder} lists. */
    public static EngineSettings defaults() {
        return builder().build();
    }

    /** Returns a builder that holds the defaults. */
    public static Builder builder() {
        return new Builder();
    }

    /** Returns a builder that holds these settings. */
    public Builder toBuilder() {
        return builder()
                .fixedStepSeconds(fixedStepSeconds)
                .maxCatchUpSteps(maxCatchUpSteps)
                .settleTimeoutSeconds(settleTimeoutSeconds)
                .plugins(_ -> plugins);
    }

    /** Returns the length of a fixed step. */
    public double fixedStepSeconds() {
        return fixedStepSeconds;
    }

    /** Returns the most fixed steps that one frame runs. */
    public int maxCatchUpSteps() {
        return maxCatchUpSteps;
    }

    /** Returns how long {@code awaitSettled} may wait before it throws. */
    public double settleTimeoutSeconds() {
        return settleTimeoutSeconds;
    }

    /** Returns the plugins. */
    public Plugins plugins() {
        return plugins;
    }

    /** Collects settings, and refuses a bad one as it is set. For one thread at a time. */
    public static final class Builder {
        private double fixedStepSeconds = 1.0 / 60;
        private int maxCatchUpSteps = 5;
        private double settleTimeoutSeconds = PendingWork.DEFAULT_TIMEOUT_SECONDS;
        private Plugins plugins = DEFAULT_PLUGINS;

        private Builder() {}

        /** Sets the length of a fixed step, above 0. By default 1/60 s. */
        public Builder fixedStepSeconds(double seconds) {
            if (!(seconds > 0 && Double.isFinite(seconds))) {
                throw new IllegalArgumentException(
                        "fixedStepSeconds must be finite and above 0, not " + seconds);
            }
            fixedStepSeconds = seconds;
            return this;
        }

        /**
         * Sets the most fixed steps that one frame runs, by default 5. Time beyond them is dropped,
         * so that a slow machine runs the game slowly instead of falling ever further behind.
         */
        public Builder maxCatchUpSteps(int steps) {
            if (steps < 1) {
                throw new IllegalArgumentException(
                        "maxCatchUpSteps must be at least 1, not " + steps);
            }
            maxCatchUpSteps = steps;
            return this;
        }

        /** Sets how long {@code awaitSettled} may wait, above 0 or infinite. By default 600 s. */
        public Builder settleTimeoutSeconds(double seconds) {
            if (!(seconds > 0)) {
                throw new IllegalArgumentException(
                        "settleTimeoutSeconds must be above 0, not " + seconds);
            }
            settleTimeoutSeconds = seconds;
            return this;
        }

        /** Changes the plugins so far, as in {@code plugins(all -> all.with(new MyPlugin()))}. */
        public Builder plugins(UnaryOperator<Plugins> change) {
            plugins = Objects.requireNonNull(change.apply(plugins), "plugins");
            return this;
        }

        /** Returns the settings so far. */
        public EngineSettings build() {
            return new EngineSettings(this);
        }
    }
}
