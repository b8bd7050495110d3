package org.ragnavoxel.vulkan.internal.pass;

import static org.ragnavoxel.voxel.Units.VOXELS_PER_METRE;

import org.joml.Vector2i;
import org.joml.Vector3d;
import org.ragnavoxel.render.Camera;
import org.ragnavoxel.render.Effect;
import org.ragnavoxel.render.RendererConfig;
import org.ragnavoxel.vulkan.internal.section.SectionStore;

/** Tells the shaders where the camera is and was, and how the game has set the picture up. */
final class ViewPass implements Pass {
    /** Ripples start over after this long, while a float still tells frames apart. */
    private static final double CLOCK_PERIOD_SECONDS = 32_768;

    /** The guide is shifted over less than a whole pixel, which keeps its outlines steady. */
    private static final double GUIDE_JITTER = 0.75;

    private final Atmosphere atmosphere;
    private final Continuity continuity;
    private final SectionStore store;
    private final Vector3d vector = new Vector3d();
    private final Vector3d voxel = new Vector3d();
    private final Vector2i node = new Vector2i();

    ViewPass(PassSetup setup, Continuity continuity) {
        atmosphere = setup.atmosphere();
        store = setup.store();
        this.continuity = continuity;
    }

    @Override
    @SuppressWarnings("EnumOrdinal") // The shader build gives the macros the same numbers.
    public void prepare(Frame frame) {
        putCamera(frame);
        putCameraBefore(frame);
        RendererConfig config = atmosphere.config();
        double reach = Math.min(store.viewDistanceMetres(), config.viewDistanceMetres());
        frame.constants()
                .put("number", continuity.number)
                .put("seconds", atmosphere.seconds() % CLOCK_PERIOD_SECONDS)
                .put("adaptation", continuity.adaptation)
                .put("cellPixels", frame.quality().cellPixels() * frame.resolution().scale())
                .put("deltaSeconds", continuity.deltaSeconds)
                .put("sharpness", config.sharpness())
                .put("sun", atmosphere.sun())
                .put("key", atmosphere.key())
                .put("fogPerMetre", 1 / Math.max(config.fogDistanceMetres(), 1e-6))
                .put("edgePerMetre", 1 / Math.max(reach, 1e-6))
                .put("exposure", Math.pow(2, config.exposureStops()))
                .put("debugView", config.debugView().ordinal());
    }

    @Override
    public void record(Frame frame) {}

    private void putCamera(Frame frame) {
        Camera camera = frame.camera();
        Resolution size = frame.resolution();
        double tanHalfY = Math.tan(camera.fieldOfView() / 2);
        boolean jittered = frame.isOn(Effect.ANTI_ALIASING);
        camera.position().mul(VOXELS_PER_METRE, vector).floor(voxel);
        store.volumes().nodeAround((int) voxel.x, (int) voxel.y, (int) voxel.z, node);
        frame.constants()
                .put("right", camera.right())
                .put("up", camera.up())
                .put("forward", camera.forward())
                .put("tanHalfX", tanHalfY * size.width() / size.height())
                .put("tanHalfY", tanHalfY)
                .put("pixelAngle", 2 * tanHalfY / size.height())
                .put("detailAngle", 2 * tanHalfY / size.pictureHeight())
                .put("size", size.width(), size.height())
                .put("pictureSize", size.pictureWidth(), size.pictureHeight())
                .put(
                        "centre",
                        0.5 * (size.width() - 1) - (jittered ? continuity.jitterX() : 0),
                        0.5 * (size.height() - 1) - (jittered ? continuity.jitterY() : 0))
                .put(
                        "guideCentre",
                        0.5 * (size.pictureWidth() - 1) - continuity.jitterY() * GUIDE_JITTER,
                        0.5 * (size.pictureHeight() - 1) + continuity.jitterX() * GUIDE_JITTER)
                .put("cameraVoxel", (int) voxel.x, (int) voxel.y, (int) voxel.z)
                .put("cameraNode", node.x, node.y)
                .put("cameraFraction", vector.sub(voxel))
                .put("cameraHeightMetres", camera.position().y());
    }

    private void putCameraBefore(Frame frame) {
        Camera before = continuity.number == 0 ? frame.camera() : continuity.before;
        Resolution size = continuity.number == 0 ? frame.resolution() : continuity.sizeBefore;
        frame.camera().position().sub(before.position(), vector).mul(VOXELS_PER_METRE);
        frame.constants()
                .put("rightBefore", before.right())
                .put("upBefore", before.up())
                .put("forwardBefore", before.forward())
                .put("pixelAngleBefore", 2 * Math.tan(before.fieldOfView() / 2) / size.height())
                .put("sizeBefore", size.width(), size.height())
                .put("moved", vector);
    }
}
