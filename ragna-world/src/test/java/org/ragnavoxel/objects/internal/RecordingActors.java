package org.ragnavoxel.objects.internal;

import static org.junit.jupiter.api.Assertions.assertNotNull;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.ragnavoxel.objects.Transform;
import org.ragnavoxel.render.internal.ActorSink;
import org.ragnavoxel.voxel.Palette;

/** Keeps a frame's objects and lights, and fails on any misuse of a palette's number. */
public final class RecordingActors implements ActorSink {
    public record Instance(int section, Transform now, Transform before) {}

    public record Lamp(double x, float red, float green, float range) {}

    public final List<Instance> instances = new ArrayList<>();
    public final List<Lamp> lights = new ArrayList<>();
    public final Light lastLight = new Light();
    final Map<Integer, Palette> palettes = new HashMap<>();
    private int next;

    @Override
    public int acquirePalette(Palette palette) {
        palettes.put(next, palette);
        return next++;
    }

    @Override
    public void releasePalette(int number) {
        assertNotNull(palettes.remove(number));
    }

    @Override
    public void clear() {
        instances.clear();
        lights.clear();
    }

    @Override
    public void draw(int section, int palette, Pose now, Pose before) {
        assertNotNull(palettes.get(palette));
        instances.add(new Instance(section, copy(now), copy(before)));
    }

    @Override
    public void light(ActorSink.Light light) {
        lights.add(new Lamp(light.position.x, light.colour.x, light.colour.y, light.range));
        lastLight.set(light);
    }

    private static Transform copy(Pose p) {
        return new Transform(p.x, p.y, p.z, p.qx, p.qy, p.qz, p.qw, p.scale);
    }
}
