package org.ragnavoxel.examples.viewer;

import org.joml.Vector3i;
import org.ragnavoxel.app.Application;
import org.ragnavoxel.app.ApplicationSettings;
import org.ragnavoxel.input.Key;
import org.ragnavoxel.scene.VoxelScene;
import org.ragnavoxel.voxel.Material;
import org.ragnavoxel.voxel.Palette;
import org.ragnavoxel.voxel.Units;
import org.ragnavoxel.voxel.models.Bounds;
import org.ragnavoxel.voxel.models.Model;
import org.ragnavoxel.voxel.primitives.Priority;

/** A scene with one frame of a model in it, and a camera that orbits it. */
final class Viewer extends Application {
    static final String CONTROLS =
            """
            Drag          turn              Wheel   zoom
            Right drag    slide             F       fit the picture
            Left, Right   step by a frame   Space   play or pause
            Escape        quit\
            """;

    private static final double SECONDS_PER_FRAME = 0.1;
    private static final Material FLOOR =
            Material.builder("the viewer's floor")
                    .colour(0x555860)
                    .colourVariation(0)
                    .roughness(1)
                    .build();

    /** The sun keeps to one side of the camera, so that the three faces of a cube always differ. */
    private static final double SUN_YAW = Math.toRadians(-42);

    private final Model model;
    private final Fit fit;
    private final VoxelScene scene;
    private int frame;
    private boolean playing;
    private boolean floored;
    private double secondsInFrame;

    Viewer(Model model, int frame, ApplicationSettings settings) {
        super(settings);
        this.model = model;
        this.frame = frame;
        fit = Fit.of(model);
        Vector3i chunks = fit.chunks();
        scene =
                new VoxelScene(
                        model.addMaterialsTo(Palette.of(FLOOR)), chunks.x, chunks.y, chunks.z);
    }

    @Override
    protected void onStart() {
        world().setResource(new OrbitCamera(camera()));
        look(model.bounds(frame));
        stamp(Priority.ALWAYS);
        setStage();
        show(scene);
        awaitSettled();
    }

    @Override
    protected void onUpdate(float seconds) {
        if (input().pressed(Key.ESCAPE)) {
            requestStop();
        }
        if (input().pressed(Key.F)) {
            look(playing ? fit.all() : model.bounds(frame));
        }
        if (model.frameCount() > 1) {
            animate(seconds);
        }
        orbit().update(input(), overlay().height());
        setStage();
    }

    /** Moves the sun, and takes the floor away while the camera is not above it. */
    private void setStage() {
        double yaw = camera().yaw() + SUN_YAW;
        renderer().setSunDirection(Math.sin(yaw), 1.5, Math.cos(yaw));
        if (floored != (camera().position().y() > Fit.FLOOR_METRES)) {
            floored = !floored;
            Vector3i end = new Vector3i(scene.sizeVoxels());
            end.y = Fit.FLOOR_METRES * Units.VOXELS_PER_METRE;
            scene.fillBox(new Vector3i(), end, floored ? scene.voxelOf(FLOOR) : Palette.AIR);
        }
    }

    private void animate(float seconds) {
        if (input().pressed(Key.SPACE)) {
            playing = !playing;
            if (playing) {
                look(fit.all());
            }
        }
        int steps = (input().pressed(Key.RIGHT) ? 1 : 0) - (input().pressed(Key.LEFT) ? 1 : 0);
        secondsInFrame += playing ? seconds : 0;
        if (secondsInFrame >= SECONDS_PER_FRAME) {
            secondsInFrame %= SECONDS_PER_FRAME;
            steps++;
        }
        if (steps != 0) {
            stamp(Priority.CARVE);
            frame = Math.floorMod(frame + steps, model.frameCount());
            stamp(Priority.ALWAYS);
            scene.syncAll();
        }
    }

    private void stamp(Priority priority) {
        scene.stamp(
                fit.place(model)
                        .inFrame(frame)
                        .withPriority(priority)
                        .toPrimitives(scene.palette()));
    }

    private void look(Bounds box) {
        Bounds seen = box.isEmpty() ? fit.all() : box;
        orbit().frame(
                        fit.metres(seen.minX(), seen.minY(), seen.minZ()),
                        fit.metres(seen.maxX(), seen.maxY(), seen.maxZ()),
                        (double) Math.max(renderer().width(), 1)
                                / Math.max(renderer().height(), 1));
    }

    private OrbitCamera orbit() {
        return world().resource(OrbitCamera.class);
    }
}
