package org.ragnavoxel.net.internal.entities;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.animation.AnimationPlayer;
import org.ragnavoxel.animation.Bone;
import org.ragnavoxel.destruction.Breakable;
import org.ragnavoxel.ecs.data.ComponentRegistry;
import org.ragnavoxel.ecs.data.Registration;
import org.ragnavoxel.ecs.data.Saved;
import org.ragnavoxel.net.Avatar;
import org.ragnavoxel.net.MovementLimits;
import org.ragnavoxel.net.Owner;
import org.ragnavoxel.net.Relevance;
import org.ragnavoxel.net.Seated;
import org.ragnavoxel.net.internal.session.Refusal;
import org.ragnavoxel.net.internal.session.Session;
import org.ragnavoxel.objects.Animation;
import org.ragnavoxel.objects.LocalTransform;
import org.ragnavoxel.objects.ObjectComponents;
import org.ragnavoxel.objects.PointLight;
import org.ragnavoxel.objects.SpotLight;
import org.ragnavoxel.objects.Transform;
import org.ragnavoxel.objects.VoxelObject;
import org.ragnavoxel.particles.ParticleEmitter;
import org.ragnavoxel.physics.CharacterController;
import org.ragnavoxel.physics.CollisionLayer;
import org.ragnavoxel.physics.Debris;
import org.ragnavoxel.physics.Flooding;
import org.ragnavoxel.physics.Joint;
import org.ragnavoxel.physics.JointMotor;
import org.ragnavoxel.physics.JointState;
import org.ragnavoxel.physics.Ladder;
import org.ragnavoxel.physics.RigidBody;
import org.ragnavoxel.physics.Trigger;
import org.ragnavoxel.physics.Vehicle;
import org.ragnavoxel.physics.VehicleControls;
import org.ragnavoxel.physics.VehicleState;
import org.ragnavoxel.physics.WheelMount;
import org.ragnavoxel.voxel.internal.bytes.ByteReader;
import org.ragnavoxel.voxel.internal.bytes.ByteWriter;

/** The replicated components, the engine's and then the game's, as both sides number them. */
public final class Kinds {
    private static final List<Class<?>> ENGINE =
            List.of(
                    VoxelObject.class,
                    Animation.class,
                    PointLight.class,
                    SpotLight.class,
                    ParticleEmitter.class,
                    AnimationPlayer.class,
                    Bone.class,
                    RigidBody.class,
                    CharacterController.class,
                    CollisionLayer.class,
                    Trigger.class,
                    Ladder.class,
                    Joint.class,
                    JointMotor.class,
                    Vehicle.class,
                    WheelMount.class,
                    Flooding.class,
                    Breakable.class,
                    Debris.class,
                    Avatar.class,
                    Seated.class,
                    MovementLimits.class);

    /** These have channels of their own, or are made on a client, even if a game lists them. */
    private static final Set<Class<?>> DERIVED =
            Set.of(
                    Transform.class,
                    LocalTransform.class,
                    VehicleState.class,
                    VehicleControls.class,
                    JointState.class,
                    Saved.class);

    private static final int MAX_KINDS = 4096;

    private final List<Kind> all = new ArrayList<>();
    private final List<Kind> inputs = new ArrayList<>();
    private final Map<Class<?>, Kind> byType = new HashMap<>();

    Kinds(Session<?> session) {
        var registry = ComponentRegistry.of(session.engine().world());
        List<Registration<?>> listed = session.components();
        ENGINE.forEach(type -> registry.find(type).ifPresent(found -> add(found, registry)));
        listed.forEach(found -> add(found, registry));
    }

    /** Registers this module's components, which must come before a save is read. */
    static void register(ComponentRegistry registry) {
        ObjectComponents.register(registry);
        registry.register("ragna:avatar", Avatar.class).passive();
        registry.register("ragna:seated", Seated.class).passive();
        registry.register("ragna:movement_limits", MovementLimits.class).passive();
        registry.register("ragna:owner", Owner.class).passive();
        registry.register("ragna:relevance", Relevance.class).passive();
    }

    /** Returns those that a client sets on its avatar. */
    public List<Kind> inputs() {
        return inputs;
    }

    public List<Kind> all() {
        return all;
    }

    @Nullable Kind find(Class<?> type) {
        return byType.get(type);
    }

    void write(ByteWriter hello) {
        hello.unsigned(all.size());
        all.forEach(kind -> hello.text(kind.name).word(kind.fingerprint()));
    }

    /** Refuses a client that has other components, or other fields in one. */
    void requireSame(ByteReader hello) {
        Map<String, Long> theirs = new LinkedHashMap<>();
        for (int left = hello.upTo(MAX_KINDS); left > 0; left--) {
            theirs.put(hello.text(), hello.word());
        }
        for (Kind kind : all) {
            Long fingerprint = theirs.remove(kind.name);
            if (fingerprint == null) {
                throw Refusal.incompatible(
                        "The client lacks the component \"%s\"; both sides need the plugin that registers it"
                                .formatted(kind.name));
            }
            if (fingerprint != kind.fingerprint()) {
                throw Refusal.incompatible(
                        "The component \"%s\" has other fields on the client".formatted(kind.name));
            }
        }
        if (!theirs.isEmpty()) {
            throw Refusal.incompatible(
                    "The server lacks the component \"%.100s\"; both sides need the plugin that registers it"
                            .formatted(theirs.keySet().iterator().next()));
        }
    }

    private void add(Registration<?> registration, ComponentRegistry registry) {
        if (!DERIVED.contains(registration.type()) && !byType.containsKey(registration.type())) {
            var kind = new Kind(all.size(), registration, registry);
            all.add(kind);
            if (kind.isInput()) {
                inputs.add(kind);
            }
            byType.put(kind.type, kind);
        }
    }
}
