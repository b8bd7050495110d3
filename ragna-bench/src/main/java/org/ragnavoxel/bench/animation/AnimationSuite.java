package org.ragnavoxel.bench.animation;

import com.sun.management.ThreadMXBean;
import java.lang.management.ManagementFactory;
import java.util.Arrays;
import java.util.Locale;
import org.joml.Quaterniond;
import org.ragnavoxel.animation.AnimationClip;
import org.ragnavoxel.animation.AnimationPlayer;
import org.ragnavoxel.animation.Animations;
import org.ragnavoxel.animation.Rig;
import org.ragnavoxel.bench.harness.Report;
import org.ragnavoxel.bench.harness.Suite;
import org.ragnavoxel.ecs.Entity;
import org.ragnavoxel.engine.Engine;
import org.ragnavoxel.objects.LocalTransform;
import org.ragnavoxel.objects.Transform;

/** {@code scripts/bench animation}: whole frames of a server with a crowd of figures. */
public final class AnimationSuite implements Suite {
    private static final int LIMBS = 5;
    private static final int BONES = 1 + 3 * LIMBS;
    private static final int KEYS = 30;

    @Override
    public void check() {
        try (Engine engine = crowd(3, true)) {
            int[] events = {0};
            engine.resource(Animations.class).onEvent((_, _, _) -> events[0]++);
            for (int step = 0; step < 59; step++) {
                engine.step(1 / 60.0);
            }
            Suite.requireSame("the events", 6, events[0]);
            Suite.requireSame(
                    "the bones", 3 * BONES, engine.world().query(LocalTransform.class).count());
        }
    }

    @Override
    public void measure(Report report, boolean quick) {
        measure(report, 1000, false, quick ? 600 : 3000);
        measure(report, 1000, true, quick ? 600 : 3000);
        measure(report, 10_000, false, quick ? 60 : 300);
    }

    private static void measure(Report report, int figures, boolean blended, int frames) {
        var threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
        long[] nanos = new long[frames];
        long[] bytes = new long[frames];
        try (Engine engine = crowd(figures, blended)) {
            engine.resource(Animations.class).onEvent((_, _, _) -> {});
            for (int frame = 0; frame < frames; frame++) {
                long allocated = threads.getCurrentThreadAllocatedBytes();
                long start = System.nanoTime();
                engine.step(1 / 60.0);
                nanos[frame] = System.nanoTime() - start;
                bytes[frame] = threads.getCurrentThreadAllocatedBytes() - allocated;
            }
        }
        Arrays.sort(nanos);
        Arrays.sort(bytes);
        report.note(
                String.format(
                        Locale.ROOT,
                        "%,d figures of %d bones, %s: %.2f ms and %d bytes in the median frame",
                        figures,
                        BONES,
                        blended ? "two clips blended" : "one clip",
                        nanos[frames / 2] / 1e6,
                        bytes[frames / 2]));
    }

    private static Engine crowd(int figures, boolean blended) {
        Rig.Builder builder = Rig.builder().bone("0", Rig.ROOT, LocalTransform.at(0, 1, 0));
        for (int bone = 1; bone < BONES; bone++) {
            builder.bone("" + bone, "" + Math.max(bone - LIMBS, 0), LocalTransform.at(0, 0.3, 0));
        }
        Rig rig = builder.clip(clip("walk", 0.4)).clip(clip("run", 0.9)).build();
        var engine = new Engine();
        engine.start();
        for (int i = 0; i < figures; i++) {
            Entity figure = rig.spawn(engine.world(), Transform.at(i, 0, 0));
            AnimationPlayer player = engine.world().ref(figure, AnimationPlayer.class);
            player.play("walk").seek(i * 0.618 % 1);
            if (blended) {
                player.blend("run", 0.5).seek(i * 0.618 % 1);
            }
        }
        return engine;
    }

    private static AnimationClip clip(String name, double swing) {
        AnimationClip.Builder clip = AnimationClip.builder(name, 1).event(0.5, "step");
        for (int key = 0; key <= KEYS; key++) {
            double at = (double) key / KEYS;
            clip.position("0", at, 0, 1 + 0.1 * Math.sin(Math.TAU * at), 0);
            for (int bone = 0; bone < BONES; bone++) {
                double turn = swing * Math.sin(Math.TAU * at + bone);
                clip.rotation("" + bone, at, new Quaterniond().rotationX(turn));
            }
        }
        return clip.build();
    }
}
