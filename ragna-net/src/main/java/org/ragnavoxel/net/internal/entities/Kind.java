package org.ragnavoxel.net.internal.entities;

import java.nio.charset.StandardCharsets;
import java.util.HexFormat;
import java.util.Set;
import org.ragnavoxel.animation.AnimationPlayer;
import org.ragnavoxel.ecs.data.ByteString;
import org.ragnavoxel.ecs.data.CompactCodec;
import org.ragnavoxel.ecs.data.ComponentRegistry;
import org.ragnavoxel.ecs.data.Registration;
import org.ragnavoxel.net.AvatarInput;
import org.ragnavoxel.net.OwnerOnly;
import org.ragnavoxel.objects.Animation;
import org.ragnavoxel.objects.VoxelObject;
import org.ragnavoxel.particles.ParticleEmitter;
import org.ragnavoxel.physics.CharacterController;
import org.ragnavoxel.physics.Debris;
import org.ragnavoxel.physics.RigidBody;

/** One class of replicated component. */
public final class Kind {
    private static final Set<Class<?>> SHAPES =
            Set.of(VoxelObject.class, RigidBody.class, Debris.class);
    private static final Set<Class<?>> RUNNING =
            Set.of(
                    RigidBody.class,
                    CharacterController.class,
                    Debris.class,
                    AnimationPlayer.class,
                    Animation.class,
                    ParticleEmitter.class,
                    VoxelObject.class);

    public final int number;
    public final String name;
    public final Class<?> type;
    public final CompactCodec<Object> codec;

    /** Whether {@link Recipes} may stand in for it. */
    final boolean isShape;

    /** Whether it changes by itself on both sides, so that its bytes hold for one tick only. */
    final boolean isRunning;

    private final boolean ownerOnly;
    private final boolean input;

    @SuppressWarnings("unchecked")
    Kind(int number, Registration<?> registration, ComponentRegistry registry) {
        this.number = number;
        name = registration.name();
        type = registration.type();
        codec = (CompactCodec<Object>) registry.compact(type);
        isShape = SHAPES.contains(type);
        isRunning = RUNNING.contains(type);
        ownerOnly = OwnerOnly.class.isAssignableFrom(type);
        input = AvatarInput.class.isAssignableFrom(type);
    }

    public boolean isInput() {
        return input;
    }

    boolean goesTo(boolean owner) {
        return owner ? !input : !ownerOnly;
    }

    long fingerprint() {
        String all = name + ownerOnly + input + codec.schema();
        return HexFormat.fromHexDigitsToLong(
                ByteString.of(all.getBytes(StandardCharsets.UTF_8)).digest(), 0, 2 * Long.BYTES);
    }

    /** Returns whether a client gets from one value to the next by itself. */
    @SuppressWarnings("ReferenceEquality") // A new instance is a new body, whatever its settings.
    static boolean follows(Object before, Object now, boolean flipsFrames) {
        return switch (now) {
            case VoxelObject object when before instanceof VoxelObject old ->
                    object.model() == old.model() && (flipsFrames || object.frame() == old.frame());
            case ParticleEmitter emitter when before instanceof ParticleEmitter old ->
                    emitter.equals(old.withBurst(0));
            case Animation run when before instanceof Animation old ->
                    run.equals(old.withSeconds(run.seconds()))
                            && (run.looping()
                                    || run.seconds() > old.seconds()
                                    || (run.seconds() == old.seconds() && run.seconds() > 0));
            default -> now == before;
        };
    }
}
