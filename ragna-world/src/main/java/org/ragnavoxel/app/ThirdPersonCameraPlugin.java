package org.ragnavoxel.app;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.ecs.Entity;
import org.ragnavoxel.ecs.Query1;
import org.ragnavoxel.ecs.Stage;
import org.ragnavoxel.ecs.World;
import org.ragnavoxel.engine.Engine;
import org.ragnavoxel.engine.FrameTime;
import org.ragnavoxel.engine.Phase;
import org.ragnavoxel.engine.Plugin;
import org.ragnavoxel.engine.PluginContext;
import org.ragnavoxel.input.Input;
import org.ragnavoxel.input.InputContext;
import org.ragnavoxel.objects.Transform;
import org.ragnavoxel.physics.Physics;
import org.ragnavoxel.render.Camera;

/**
 * Has the camera follow the entity with a {@link ThirdPersonCamera}, after the game's update and
 * before the terrain follows the camera.
 */
public final class ThirdPersonCameraPlugin implements Plugin {
    /** Makes the plugin. */
    public ThirdPersonCameraPlugin() {}

    @Override
    public void install(PluginContext context) {
        var follower = new Follower(context);
        context.addSystem(
                Phase.FIXED_STEP, Stage.FIRST, "note start", (_, _) -> follower.beforeStep());
        context.addSystem(
                Phase.TRANSFORM_PROPAGATION, Stage.LAST, "follow", (_, _) -> follower.update());
    }

    private static final class Follower {
        /** A step that takes the entity further has teleported it. */
        private static final double JUMP_METRES = 5;

        private final Engine engine;
        private final World world;
        private final Camera camera;
        private final FrameTime time;
        private final Query1<ThirdPersonCamera> followed;
        private @Nullable CameraArm arm;
        private @Nullable Transform before;
        private @Nullable LookControl look;

        Follower(PluginContext context) {
            engine = context.engine();
            world = context.world();
            camera = context.require(Camera.class);
            time = context.require(FrameTime.class);
            followed = world.query(ThirdPersonCamera.class).with(Transform.class);
        }

        void beforeStep() {
            boolean here =
                    arm != null
                            && world.alive(arm.target)
                            && world.has(arm.target, Transform.class);
            before = arm != null && here ? world.get(arm.target, Transform.class) : null;
        }

        void update() {
            if (followed.count() == 0) {
                arm = null;
                return;
            }
            List<Entity> all = followed.entities();
            if (all.size() > 1) {
                throw new IllegalStateException(
                        "There is one camera, but each of %s has a ThirdPersonCamera"
                                .formatted(all));
            }
            Entity target = all.getFirst();
            if (arm == null || !arm.target.equals(target)) {
                arm = new CameraArm(world, engine.resource(Physics.class), target);
                before = null;
            }
            arm.place(
                    camera,
                    world.get(target, ThirdPersonCamera.class),
                    shown(target),
                    turn(),
                    time.seconds());
        }

        private boolean turn() {
            Input input = engine.resource(Input.class);
            InputContext context = input.map().context(ThirdPersonCamera.CONTEXT);
            if (look == null) {
                look = new LookControl(input, context.setLabel("Camera"));
            }
            return context.isEnabled()
                    && look.turn(camera, time.seconds(), LookControl.RADIANS_PER_PIXEL);
        }

        /** Returns where an entity is drawn, which is between its last two steps. */
        private Transform shown(Entity entity) {
            Transform now = world.get(entity, Transform.class);
            if (before == null || before.position().distance(now.position()) > JUMP_METRES) {
                return now;
            }
            double share = time.interpolation();
            return now.withPosition(before.position().lerp(now.position(), share))
                    .withRotation(before.rotation().slerp(now.rotation(), share));
        }
    }
}
