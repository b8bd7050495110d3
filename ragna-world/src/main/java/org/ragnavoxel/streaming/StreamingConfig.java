package org.ragnavoxel.streaming;

import static org.ragnavoxel.voxel.internal.checks.Checks.within;

import java.util.OptionalDouble;
import org.ragnavoxel.render.Quality;

/**
 * How much of the world a {@link ChunkStreamer} keeps, and how finely. Four rings around the camera
 * hold chunks as voxels, bricks, half blocks and blocks; past them terrain is drawn but not kept.
 * Radii are level distances in metres. Immutable.
 */
public final class StreamingConfig {
    private final double voxelRadiusMetres;
    private final double voxelHeightMetres;
    private final double brickRadiusMetres;
    private final double halfBlockRadiusMetres;
    private final double blockRadiusMetres;
    private final double viewDistanceMetres;
    private final double hysteresis;
    private final double budgetMs;
    private final OptionalDouble cellPixels;
    private final double workAheadMs;
    private final double saveSeconds;
    private final int maxJobs;
    private final long uploadBytesPerUpdate;
    private final int chunksPerUpdate;
    private final double lookAheadSeconds;
    private final double lookAheadMetres;
    private final double outOfViewDelay;
    private final long memoryBudgetBytes;
    private final double playRadiusMetres;

    private StreamingConfig(Builder builder) {
        voxelRadiusMetres = builder.voxelRadiusMetres;
        voxelHeightMetres = builder.voxelHeightMetres;
        brickRadiusMetres = builder.brickRadiusMetres;
        halfBlockRadiusMetres = builder.halfBlockRadiusMetres;
        blockRadiusMetres = builder.blockRadiusMetres;
        viewDistanceMetres = builder.viewDistanceMetres;
        hysteresis = builder.hysteresis;
        budgetMs = builder.budgetMs;
        cellPixels = builder.cellPixels;
        workAheadMs = builder.workAheadMs;
        saveSeconds = builder.saveSeconds;
        maxJobs = builder.maxJobs;
        uploadBytesPerUpdate = builder.uploadBytesPerUpdate;
        chunksPerUpdate = builder.chunksPerUpdate;
        lookAheadSeconds = builder.lookAheadSeconds;
        lookAheadMetres = builder.lookAheadMetres;
        outOfViewDelay = builder.outOfViewDelay;
        memoryBudgetBytes = builder.memoryBudgetBytes;
        playRadiusMetres = builder.playRadiusMetres;
    }

    /** Returns rings of 40, 160, 320 and 640 m, with a view of 16 km. */
    public static StreamingConfig defaults() {
        return builder().build();
    }

    /** Returns the defaults, or at low quality rings of 16, 64, 128 and 256 m and a 6 km view. */
    public static StreamingConfig forQuality(Quality quality) {
        return switch (quality) {
            case LOW ->
                    builder()
                            .rings(16, 64, 128, 256)
                            .voxelHeightMetres(8)
                            .viewDistanceMetres(6000)
                            .build();
            case MEDIUM, HIGH -> defaults();
        };
    }

    /**
     * Returns settings for a server that draws nothing and has a focus for each player: voxels
     * within 32 m, which is as far as a cut is followed, blocks and entities to 128 m, 4 ms for an
     * update, and a third of the heap, since colliders and bodies need much too.
     */
    public static StreamingConfig forServer() {
        return builder()
                .rings(32, 0, 0, 128)
                .budgetMs(4)
                .memoryBudgetBytes(Runtime.getRuntime().maxMemory() / 3)
                .build();
    }

    /** Starts from the defaults. */
    public static Builder builder() {
        return new Builder();
    }

    /** Starts from these settings. */
    public Builder toBuilder() {
        var builder = new Builder();
        builder.voxelRadiusMetres = voxelRadiusMetres;
        builder.voxelHeightMetres = voxelHeightMetres;
        builder.brickRadiusMetres = brickRadiusMetres;
        builder.halfBlockRadiusMetres = halfBlockRadiusMetres;
        builder.blockRadiusMetres = blockRadiusMetres;
        builder.viewDistanceMetres = viewDistanceMetres;
        builder.hysteresis = hysteresis;
        builder.budgetMs = budgetMs;
        builder.cellPixels = cellPixels;
        builder.workAheadMs = workAheadMs;
        builder.saveSeconds = saveSeconds;
        builder.maxJobs = maxJobs;
        builder.uploadBytesPerUpdate = uploadBytesPerUpdate;
        builder.chunksPerUpdate = chunksPerUpdate;
        builder.lookAheadSeconds = lookAheadSeconds;
        builder.lookAheadMetres = lookAheadMetres;
        builder.outOfViewDelay = outOfViewDelay;
        builder.memoryBudgetBytes = memoryBudgetBytes;
        builder.playRadiusMetres = playRadiusMetres;
        return builder;
    }

    /** Returns how far chunks are kept as voxels. */
    public double voxelRadiusMetres() {
        return voxelRadiusMetres;
    }

    /** Returns how far above and below the camera chunks are kept as voxels. */
    public double voxelHeightMetres() {
        return voxelHeightMetres;
    }

    /** Returns how far chunks are kept as bricks of 1/8 m. */
    public double brickRadiusMetres() {
        return brickRadiusMetres;
    }

    /** Returns how far chunks are kept as cells of 1/2 m. */
    public double halfBlockRadiusMetres() {
        return halfBlockRadiusMetres;
    }

    /** Returns how far chunks are kept at all, as blocks of 1 m. */
    public double blockRadiusMetres() {
        return blockRadiusMetres;
    }

    /** Returns how far terrain is drawn. */
    public double viewDistanceMetres() {
        return viewDistanceMetres;
    }

    /** Returns the share of a distance by which detail outlasts its limit before it is dropped. */
    public double hysteresis() {
        return hysteresis;
    }

    /** Returns the main thread's time for one update, in milliseconds. */
    public double budgetMs() {
        return budgetMs;
    }

    /** Returns how many pixels wide a cell may appear; if empty, the renderer's quality says. */
    public OptionalDouble cellPixels() {
        return cellPixels;
    }

    /** Returns the least work, by its expected time, that each worker is handed at once. */
    public double workAheadMs() {
        return workAheadMs;
    }

    /** Returns how long an edit waits for others before it is saved. */
    public double saveSeconds() {
        return saveSeconds;
    }

    /** Returns the most jobs that are with the workers at once. */
    public int maxJobs() {
        return maxJobs;
    }

    /** Returns how many bytes of meshes one update may stage before it stops. */
    public long uploadBytesPerUpdate() {
        return uploadBytesPerUpdate;
    }

    /** Returns how many chunks one update may take in before it stops. */
    public int chunksPerUpdate() {
        return chunksPerUpdate;
    }

    /** Returns how many seconds of the camera's path ahead are served first. */
    public double lookAheadSeconds() {
        return lookAheadSeconds;
    }

    /** Returns the greatest length of that path. */
    public double lookAheadMetres() {
        return lookAheadMetres;
    }

    /** Returns how many times further away what is out of view is taken to be. */
    public double outOfViewDelay() {
        return outOfViewDelay;
    }

    /** Returns the heap that chunks may take before the rings are drawn in. */
    public long memoryBudgetBytes() {
        return memoryBudgetBytes;
    }

    /** Returns how much of the first ring the memory budget never takes away. */
    public double playRadiusMetres() {
        return playRadiusMetres;
    }

    /**
     * Collects settings. A value out of range is refused at once, a contradiction by build. For one
     * thread at a time.
     */
    public static final class Builder {
        private double voxelRadiusMetres = 40;
        private double voxelHeightMetres = 16;
        private double brickRadiusMetres = 160;
        private double halfBlockRadiusMetres = 320;
        private double blockRadiusMetres = 640;
        private double viewDistanceMetres = 16_000;
        private double hysteresis = 0.1;
        private double budgetMs = 2;
        private OptionalDouble cellPixels = OptionalDouble.empty();
        private double workAheadMs = 30;
        private double saveSeconds = 2;
        private int maxJobs = 4096;
        private long uploadBytesPerUpdate = 8 << 20;
        private int chunksPerUpdate = 512;
        private double lookAheadSeconds = 1.5;
        private double lookAheadMetres = 96;
        private double outOfViewDelay = 4;
        private double playRadiusMetres = 16;
        private long memoryBudgetBytes = Runtime.getRuntime().maxMemory() / 20 * 9;

        private Builder() {}

        /**
         * Sets the four radii, each from 0 to 4,096 m and at least the one before. The two in the
         * middle may instead both be 0, which leaves their rings out.
         */
        public Builder rings(
                double voxelMetres,
                double brickMetres,
                double halfBlockMetres,
                double blockMetres) {
            voxelRadiusMetres = within("voxelRadiusMetres", voxelMetres, 0, 4096);
            brickRadiusMetres = within("brickRadiusMetres", brickMetres, 0, 4096);
            halfBlockRadiusMetres = within("halfBlockRadiusMetres", halfBlockMetres, 0, 4096);
            blockRadiusMetres = within("blockRadiusMetres", blockMetres, 0, 4096);
            return this;
        }

        /** Sets how far the first ring reaches up and down; 16 m by default. */
        public Builder voxelHeightMetres(double metres) {
            voxelHeightMetres = within("voxelHeightMetres", metres, 0, 4096);
            return this;
        }

        /** Sets how far terrain is drawn, from the last ring up to 200 km. */
        public Builder viewDistanceMetres(double metres) {
            viewDistanceMetres = within("viewDistanceMetres", metres, 1, 200_000);
            return this;
        }

        /** Sets the hysteresis, from 0 to 0.5; 0.1 by default. */
        public Builder hysteresis(double share) {
            hysteresis = within("hysteresis", share, 0, 0.5);
            return this;
        }

        /** Sets the main thread's time for one update, from 0.1 to 1,000 ms; 2 by default. */
        public Builder budgetMs(double milliseconds) {
            budgetMs = within("budgetMs", milliseconds, 0.1, 1000);
            return this;
        }

        /** Overrides {@link Quality#cellPixels}, from 0.25 to 64. */
        public Builder cellPixels(double pixels) {
            cellPixels = OptionalDouble.of(within("cellPixels", pixels, 0.25, 64));
            return this;
        }

        /** Sets the work handed to each worker at once, from 1 to 1,000 ms; 30 by default. */
        public Builder workAheadMs(double milliseconds) {
            workAheadMs = within("workAheadMs", milliseconds, 1, 1000);
            return this;
        }

        /**
         * Sets how long an edit waits for others to be saved with, from 0 to 3,600 s; 2 by default.
         */
        public Builder saveSeconds(double seconds) {
            saveSeconds = within("saveSeconds", seconds, 0, 3600);
            return this;
        }

        /** Sets the most jobs with the workers at once, from 1 to 60,000; 4,096 by default. */
        public Builder maxJobs(int jobs) {
            maxJobs = (int) within("maxJobs", jobs, 1, 60_000);
            return this;
        }

        /** Sets the upload budget of one update; 8 MiB by default. One mesh always goes. */
        public Builder uploadBytesPerUpdate(long bytes) {
            uploadBytesPerUpdate =
                    (long)
                            within(
                                    "uploadBytesPerUpdate",
                                    (double) bytes,
                                    1,
                                    Double.POSITIVE_INFINITY);
            return this;
        }

        /** Sets the residency budget of one update; 512 by default. One column always comes in. */
        public Builder chunksPerUpdate(int chunks) {
            chunksPerUpdate = (int) within("chunksPerUpdate", chunks, 1, Double.POSITIVE_INFINITY);
            return this;
        }

        /** Sets the path ahead, which ends at whichever comes first; 1.5 s and 96 m by default. */
        public Builder lookAhead(double seconds, double metres) {
            lookAheadSeconds = within("lookAheadSeconds", seconds, 0, 60);
            lookAheadMetres = within("lookAheadMetres", metres, 0, 4096);
            return this;
        }

        /** Sets how much what is out of view is put off, from 1 for not at all; 4 by default. */
        public Builder outOfViewDelay(double factor) {
            outOfViewDelay = within("outOfViewDelay", factor, 1, 1000);
            return this;
        }

        /** Sets the memory budget, at least 1 MiB; by default 45% of the JVM's greatest heap. */
        public Builder memoryBudgetBytes(long bytes) {
            memoryBudgetBytes =
                    (long)
                            within(
                                    "memoryBudgetBytes",
                                    (double) bytes,
                                    1 << 20,
                                    Double.POSITIVE_INFINITY);
            return this;
        }

        /**
         * Sets how much of the first ring stays in full detail whatever the memory budget: this far
         * around each focus, and half as far up and down; 16 m by default.
         */
        public Builder playRadiusMetres(double metres) {
            playRadiusMetres = within("playRadiusMetres", metres, 0, 4096);
            return this;
        }

        /** Returns the settings, or throws if two of them contradict each other. */
        public StreamingConfig build() {
            if (halfBlockRadiusMetres > 0) {
                requireOrder(
                        "voxelRadiusMetres",
                        voxelRadiusMetres,
                        "brickRadiusMetres",
                        brickRadiusMetres);
            }
            requireOrder(
                    "brickRadiusMetres",
                    brickRadiusMetres,
                    "halfBlockRadiusMetres",
                    halfBlockRadiusMetres);
            requireOrder(
                    "halfBlockRadiusMetres",
                    halfBlockRadiusMetres,
                    "blockRadiusMetres",
                    blockRadiusMetres);
            requireOrder(
                    "voxelRadiusMetres", voxelRadiusMetres, "blockRadiusMetres", blockRadiusMetres);
            requireOrder(
                    "blockRadiusMetres",
                    blockRadiusMetres,
                    "viewDistanceMetres",
                    viewDistanceMetres);
            return new StreamingConfig(this);
        }

        private static void requireOrder(String inner, double near, String outer, double far) {
            if (near > far) {
                throw new IllegalArgumentException(
                        "%s (%s m) must not exceed %s (%s m)".formatted(inner, near, outer, far));
            }
        }
    }
}
