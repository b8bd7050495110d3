package org.ragnavoxel.vulkan.internal.pass;

import org.ragnavoxel.render.Effect;
import org.ragnavoxel.render.Quality;
import org.ragnavoxel.render.internal.ActorSink;
import org.ragnavoxel.vulkan.internal.device.CopyList;
import org.ragnavoxel.vulkan.internal.section.Lights;

/**
 * Lights the opaque faces with lamps and emissive voxels. Each pixel sums all that reach it, and
 * traces a shadow ray to one. Only the share that those rays let through needs filtering.
 */
public final class LampPass implements Pass {
    /** How many points of each lamp's ball a frame aims its shadow rays at. */
    public static final int BULB_POINTS = 16;

    /** A tile keeps a bit for each light that is hidden from it, in this many texels. */
    public static final int HIDDEN_TEXELS = 2;

    private static final int MOST_CLUSTERS = 256;
    private static final int MOST_CLUSTERS_AT_LOW = 64;
    private static final int POINT_BYTES = 16;

    private final Shader bulbs;
    private final Shader lamps;
    private final Shader filter;
    private final Lights lights;
    private boolean litBefore;

    LampPass(PassSetup setup) {
        bulbs = setup.occasionalShader("bulbs");
        lamps = setup.occasionalShader("lamps");
        filter = setup.occasionalShader("lamp_filter");
        lights = setup.actors().lights();
        setup.bind("LIGHTS", lights::buffer);
        setup.bind("LIGHT_GRID", lights::gridBuffer);
        setup.buffer("BULBS", (_, _) -> (long) ActorSink.MAX_LIGHTS * BULB_POINTS * POINT_BYTES);
        setup.image("LAMP_SUM", Format.RGBA16F);
        setup.history("LAMP_SHARE", Format.RGBA16F, Extent.DRAWN);
        setup.history(
                "HIDDEN_LAMPS",
                Format.RGBA32UI,
                (size, _) ->
                        new Extent(
                                HIDDEN_TEXELS * Math.ceilDiv(size.width(), WorkGroup.WIDTH),
                                Math.ceilDiv(size.height(), WorkGroup.HEIGHT)));
    }

    @Override
    public void listUploads(Frame frame, CopyList copies) {
        int clusters = frame.quality() == Quality.LOW ? MOST_CLUSTERS_AT_LOW : MOST_CLUSTERS;
        lights.list(
                copies,
                frame.camera().position(),
                frame.isOn(Effect.SKY_VISIBILITY) ? clusters : 0);
    }

    @Override
    public void prepare(Frame frame) {
        frame.constants()
                .put("lampCount", lights.lampCount())
                .put("lightCount", lights.count())
                .put("emitterReach", lights.emitterReach());
    }

    /** Finds the points on the lamps that rays will aim at. */
    @Override
    public void record(Frame frame) {
        if (lights.lampCount() > 0) {
            int threads = WorkGroup.WIDTH * WorkGroup.HEIGHT;
            frame.groups(bulbs, Math.ceilDiv(lights.lampCount() * BULB_POINTS, threads), 1);
        }
    }

    void recordRays(Frame frame) {
        if (lights.count() > 0) {
            run(frame, lamps);
        }
    }

    void recordFilter(Frame frame) {
        if (lights.count() > 0) {
            run(frame, filter);
        }
        litBefore = lights.count() > 0;
    }

    private void run(Frame frame, Shader shader) {
        frame.with(litBefore && frame.number() > 0 ? 1 : 0, 0, 0).pixels(shader);
    }
}
