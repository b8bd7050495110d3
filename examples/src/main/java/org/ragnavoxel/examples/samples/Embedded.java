package org.ragnavoxel.examples.samples;

import org.joml.Vector3d;
import org.ragnavoxel.app.Application;
import org.ragnavoxel.ecs.Entity;
import org.ragnavoxel.objects.ObjectModel;
import org.ragnavoxel.objects.Transform;
import org.ragnavoxel.objects.VoxelObject;
import org.ragnavoxel.voxel.Material;
import org.ragnavoxel.voxel.Palette;
import org.ragnavoxel.voxel.primitives.Primitive;
import org.ragnavoxel.voxel.primitives.PrimitiveSet;

/** The engine in a host's loop: a simulation of an orbit keeps the loop, and has it drawn. */
public class Embedded {
    private static final Palette PALETTE =
            Palette.of(Material.of("planet", 0xC8763C), Material.of("moon", 0xD8D8D0));

    public static void main(String[] args) {
        try (var view = new Application()) {
            view.start();
            view.camera().setPosition(0, 1, 5).lookAt(0, 0, 0);
            view.world().create(Transform.at(0, 0, 0), ball("planet", 1));
            Entity moon = view.world().create(Transform.at(2.5, 0, 0), ball("moon", 0.3));

            var position = new Vector3d(2.5, 0, 0);
            var velocity = new Vector3d(0, 0.3, -1.1);
            long last = System.nanoTime();
            double seconds;
            do {
                long now = System.nanoTime();
                seconds = Math.min((now - last) / 1e9, 0.05);
                last = now;

                velocity.fma(-4 * seconds / Math.pow(position.length(), 3), position);
                position.fma(seconds, velocity);
                view.world().set(moon, Transform.at(position));
            } while (view.frame(seconds));
        }
    }

    private static VoxelObject ball(String material, double radius) {
        Primitive ball = Primitive.sphere(new Vector3d(), radius, PALETTE.idOf(material));
        return VoxelObject.of(ObjectModel.of(PALETTE, PrimitiveSet.of(ball)));
    }
}
