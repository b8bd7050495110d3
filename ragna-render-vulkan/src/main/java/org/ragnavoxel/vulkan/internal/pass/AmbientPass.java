package org.ragnavoxel.vulkan.internal.pass;

import org.ragnavoxel.render.Effect;
import org.ragnavoxel.render.Quality;
import org.ragnavoxel.vulkan.internal.device.CopyList;
import org.ragnavoxel.vulkan.internal.section.LightChanges;

/**
 * Global illumination, with a texel for each few pixels. In a round, each texel sends a ray, and
 * the radiance cache then updates the places that rays have asked for. What the rounds have found
 * joins a running mean.
 */
public final class AmbientPass implements Pass {
    /** Pixels across a texel. */
    public static final int STRIDE = 2;

    public static final int LOW_STRIDE = 3;

    /** The texels whose rays one work group sends lie this far apart. */
    public static final int SPREAD = 4;

    /** The bytes before the first request in the cache's queue. */
    private static final int QUEUE_HEADER_BYTES = 16;

    /** Each round takes the light one bounce further. */
    private static final int ROUNDS_AFTER_A_CUT = 6;

    private static final int LEAST_UPDATE_GROUPS = 512;
    private static final int SAMPLE_BYTES = 16;
    private static final int ENTRY_BYTES = 32;
    private static final int REQUEST_BYTES = 32;
    private static final int LEAST_ENTRIES = 1 << 15;
    private static final int MOST_ENTRIES = 1 << 19;

    /** The queue has room for the requests of two rounds, each for this share of the entries. */
    public static final int ENTRIES_A_REQUEST = 4;

    private final Shader gather;
    private final Shader update;
    private final Shader commit;
    private final Shader accumulate;
    private final LightChanges changes;
    private final Continuity continuity;
    private int round;
    private int rounds;

    AmbientPass(PassSetup setup, Continuity continuity) {
        this.continuity = continuity;
        changes = setup.store().lightChanges();
        gather = setup.shader("gather");
        update = setup.shader("cache_update");
        commit = setup.shader("cache_commit");
        accumulate = setup.shader("ambient");
        setup.history("AMBIENT", Format.RGBA32UI, AmbientPass::extent);
        setup.buffer("GATHERED", (size, quality) -> SAMPLE_BYTES * texels(size, quality));
        setup.buffer("CACHE", (size, quality) -> ENTRY_BYTES * entries(size, quality));
        setup.buffer(
                "CACHE_QUEUE",
                (size, quality) ->
                        QUEUE_HEADER_BYTES
                                + 2 * REQUEST_BYTES * entries(size, quality) / ENTRIES_A_REQUEST);
    }

    /** It comes after the lamps', which notes those that were switched. */
    @Override
    public void listUploads(Frame frame, CopyList copies) {
        if (frame.number() == 0) {
            changes.clear();
        }
        changes.list(copies, continuity.deltaSeconds);
    }

    @Override
    public void prepare(Frame frame) {
        boolean cut = frame.number() == 0;
        // An entry of the cache has a round of 0 until it is lit.
        round = cut ? 1 : round;
        rounds = cut ? ROUNDS_AFTER_A_CUT : frame.quality() == Quality.HIGH ? 2 : 1;
        frame.constants()
                .put("nextRound", round + rounds)
                .put("changes", changes.buffer())
                .put("changing", changes.isAny() ? 1 : 0)
                .put("cache", frame.buffer("CACHE"))
                .put("cacheQueue", frame.buffer("CACHE_QUEUE"))
                .put("cacheEntries", (int) (frame.buffer("CACHE").size() / ENTRY_BYTES));
    }

    /** Records all rounds but the last, whose steps run beside other passes. */
    @Override
    public void record(Frame frame) {
        if (frame.isOn(Effect.SKY_VISIBILITY) && frame.number() == 0) {
            frame.clear(frame.buffer("CACHE"));
            frame.clear(frame.buffer("CACHE_QUEUE"));
        }
        for (int i = 0; i < rounds - 1; i++) {
            recordRays(frame, i);
            recordCacheRays(frame);
            recordCommit(frame);
        }
    }

    void recordRays(Frame frame) {
        recordRays(frame, rounds - 1);
    }

    private void recordRays(Frame frame, int stage) {
        if (isNeeded(frame)) {
            int span = SPREAD * stride(frame.quality());
            frame.with(stage, round, 0)
                    .groups(
                            gather,
                            SPREAD * Math.ceilDiv(frame.width(), span * WorkGroup.WIDTH),
                            SPREAD * Math.ceilDiv(frame.height(), span * WorkGroup.HEIGHT));
        }
    }

    void recordCacheRays(Frame frame) {
        if (frame.isOn(Effect.SKY_VISIBILITY)) {
            // A request may have several threads, which a small queue must leave room for.
            int groups = Math.max(requestGroups(frame), LEAST_UPDATE_GROUPS);
            frame.with(0, round, 0).groups(update, groups, 1);
        }
    }

    /** Ends a round. */
    void recordCommit(Frame frame) {
        if (frame.isOn(Effect.SKY_VISIBILITY)) {
            frame.with(0, round, 0).groups(commit, requestGroups(frame), 1);
        }
        round++;
    }

    void recordMean(Frame frame) {
        eachTexel(frame.with(0, round - 1, 0), accumulate);
    }

    static Extent extent(Resolution size, Quality quality) {
        int stride = stride(quality);
        return new Extent(Math.ceilDiv(size.width(), stride), Math.ceilDiv(size.height(), stride));
    }

    /** Runs a shader for each texel, if any effect needs them. */
    static void eachTexel(Frame frame, Shader shader) {
        if (isNeeded(frame)) {
            int stride = stride(frame.quality());
            frame.pixels(
                    shader,
                    Math.ceilDiv(frame.width(), stride),
                    Math.ceilDiv(frame.height(), stride));
        }
    }

    private static boolean isNeeded(Frame frame) {
        return frame.isOn(Effect.SKY_VISIBILITY) || frame.isOn(Effect.LIGHT_SHAFTS);
    }

    private static int requestGroups(Frame frame) {
        long requests = frame.buffer("CACHE").size() / ENTRY_BYTES / ENTRIES_A_REQUEST;
        return (int) (requests / (WorkGroup.WIDTH * WorkGroup.HEIGHT));
    }

    private static long texels(Resolution size, Quality quality) {
        Extent extent = extent(size, quality);
        return (long) extent.width() * extent.height();
    }

    /** Returns a power of two. */
    private static long entries(Resolution size, Quality quality) {
        return Long.highestOneBit(
                Math.clamp(4 * texels(size, quality), LEAST_ENTRIES, MOST_ENTRIES));
    }

    private static int stride(Quality quality) {
        return quality == Quality.LOW ? LOW_STRIDE : STRIDE;
    }
}
