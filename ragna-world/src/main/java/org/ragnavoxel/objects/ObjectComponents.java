package org.ragnavoxel.objects;

import java.util.List;
import java.util.stream.IntStream;
import org.joml.Matrix4d;
import org.joml.Matrix4dc;
import org.joml.Matrix4f;
import org.joml.Matrix4fc;
import org.joml.Quaterniond;
import org.joml.Quaterniondc;
import org.joml.Quaternionf;
import org.joml.Quaternionfc;
import org.joml.Vector2d;
import org.joml.Vector2dc;
import org.joml.Vector2f;
import org.joml.Vector2fc;
import org.joml.Vector2i;
import org.joml.Vector2ic;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.joml.Vector3f;
import org.joml.Vector3fc;
import org.joml.Vector3i;
import org.joml.Vector3ic;
import org.joml.Vector4d;
import org.joml.Vector4dc;
import org.joml.Vector4f;
import org.joml.Vector4fc;
import org.joml.Vector4i;
import org.joml.Vector4ic;
import org.ragnavoxel.cells.internal.PaletteBytes;
import org.ragnavoxel.ecs.data.ComponentRegistry;
import org.ragnavoxel.particles.ParticleEmitter;
import org.ragnavoxel.voxel.Material;
import org.ragnavoxel.voxel.Palette;
import org.ragnavoxel.voxel.VoxelVolume;

/** Tells a registry of this package's components, and of the types that components often hold. */
public final class ObjectComponents {
    private record ModelData(List<VoxelVolume> frames, Vector3d pivot, Vector3d patternOrigin) {}

    @SuppressWarnings("ArrayRecordComponent") // It is never compared.
    private record VolumeData(Palette palette, byte[] cells) {}

    private ObjectComponents() {}

    /**
     * Registers {@link Transform}, {@link LocalTransform}, {@link VoxelObject}, {@link ViewModel},
     * {@link Animation}, the lights and {@link ParticleEmitter} as passive. It also gives codecs to
     * JOML's vectors, quaternions and matrices, and to materials, palettes, volumes and models. An
     * engine does this at its start; without one, call it before registering anything else. Calling
     * it again does nothing.
     */
    public static void register(ComponentRegistry registry) {
        synchronized (registry) {
            if (registry.find(LocalTransform.class).isPresent()) {
                return;
            }
            addMathCodecs(registry);
            addVoxelCodecs(registry);
            registry.register("ragna:transform", Transform.class).passive();
            registry.register("ragna:local_transform", LocalTransform.class).passive();
            registry.register("ragna:voxel_object", VoxelObject.class).passive();
            registry.register("ragna:view_model", ViewModel.class).passive();
            registry.register("ragna:animation", Animation.class).passive();
            registry.register("ragna:point_light", PointLight.class).passive();
            registry.register("ragna:spot_light", SpotLight.class).passive();
            ParticleEmitter.register(registry);
        }
    }

    /** The classes of vectors and quaternions have public fields, and need none. */
    private static void addMathCodecs(ComponentRegistry registry) {
        registry.codec(Vector2ic.class, Vector2i.class, Vector2i::new, v -> v);
        registry.codec(Vector2fc.class, Vector2f.class, Vector2f::new, v -> v);
        registry.codec(Vector2dc.class, Vector2d.class, Vector2d::new, v -> v);
        registry.codec(Vector3ic.class, Vector3i.class, Vector3i::new, v -> v);
        registry.codec(Vector3fc.class, Vector3f.class, Vector3f::new, v -> v);
        registry.codec(Vector3dc.class, Vector3d.class, Vector3d::new, v -> v);
        registry.codec(Vector4ic.class, Vector4i.class, Vector4i::new, v -> v);
        registry.codec(Vector4fc.class, Vector4f.class, Vector4f::new, v -> v);
        registry.codec(Vector4dc.class, Vector4d.class, Vector4d::new, v -> v);
        registry.codec(Quaternionfc.class, Quaternionf.class, Quaternionf::new, q -> q);
        registry.codec(Quaterniondc.class, Quaterniond.class, Quaterniond::new, q -> q);
        registry.codec(
                Matrix4f.class,
                float[].class,
                m -> m.get(new float[16]),
                a -> a.length == 0 ? new Matrix4f() : new Matrix4f().set(a));
        registry.codec(
                Matrix4d.class,
                double[].class,
                m -> m.get(new double[16]),
                a -> a.length == 0 ? new Matrix4d() : new Matrix4d().set(a));
        registry.codec(Matrix4fc.class, Matrix4f.class, Matrix4f::new, m -> m);
        registry.codec(Matrix4dc.class, Matrix4d.class, Matrix4d::new, m -> m);
    }

    private static void addVoxelCodecs(ComponentRegistry registry) {
        // As one blob, a palette is stored once for all the volumes that have it.
        registry.sharedCodec(
                Palette.class, byte[].class, PaletteBytes::of, PaletteBytes::toPalette);
        registry.sharedCodec(
                Material.class,
                Palette.class,
                material -> Palette.of(material),
                palette -> palette.material(1));
        registry.sharedCodec(
                VoxelVolume.class,
                VolumeData.class,
                volume -> new VolumeData(volume.palette(), volume.toBytes()),
                data -> VoxelVolume.fromBytes(data.cells, data.palette));
        registry.sharedCodec(
                ObjectModel.class,
                ModelData.class,
                model ->
                        new ModelData(
                                IntStream.range(0, model.frameCount())
                                        .mapToObj(model::frame)
                                        .toList(),
                                new Vector3d(model.pivot()),
                                new Vector3d(model.patternOrigin())),
                data ->
                        ObjectModel.of(data.frames, data.pivot)
                                .withPatternOrigin(data.patternOrigin));
    }
}
