package org.ragnavoxel.animation;

import java.util.ArrayDeque;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.NoSuchElementException;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.ecs.Entity;
import org.ragnavoxel.ecs.World;
import org.ragnavoxel.objects.LocalTransform;

/**
 * The component of each bone's entity, by which the {@link AnimationPlayer} above it sets its
 * {@link LocalTransform}. Remove it to take the bone and all below it out of the animation.
 */
public final class Bone {
    private final String name;

    // Where the pose comes from. The figure's first step sets these.
    transient @Nullable AnimationPlayer player;
    transient float @Nullable [] pose;
    transient int index;

    Bone(String name) {
        this.name = Objects.requireNonNull(name, "name");
    }

    /** Returns the entity of a figure's bone, unless it has none or has lost it. */
    public static Optional<Entity> find(World world, Entity figure, String name) {
        return Optional.ofNullable(entitiesOf(world, figure).get(name));
    }

    /**
     * Hangs an entity, such as a tool or a torch, from a figure's bone. It is then moved, saved and
     * destroyed with the figure, until {@code World.removeParent} lets it go.
     *
     * @throws NoSuchElementException if the figure has no such bone
     */
    public static void attach(
            World world, Entity figure, String name, Entity thing, LocalTransform offset) {
        Map<String, Entity> bones = entitiesOf(world, figure);
        Entity bone = bones.get(name);
        if (bone == null) {
            throw new NoSuchElementException(
                    "%s has no bone named '%s'; it has %.500s"
                            .formatted(figure, name, bones.keySet()));
        }
        world.setParent(thing, bone);
        world.add(thing, offset);
    }

    /** Returns the bone's name in its rig. */
    public String name() {
        return name;
    }

    /** Returns whether clips move it, as of its figure's last step. */
    public boolean isAnimated() {
        return pose != null;
    }

    @Override
    public String toString() {
        return "Bone[" + name + "]";
    }

    /** It looks below bones alone, so a rider's are not taken for those of the horse. */
    static Map<String, Entity> entitiesOf(World world, Entity figure) {
        Map<String, Entity> found = new LinkedHashMap<>();
        var open = new ArrayDeque<>(world.children(figure));
        while (!open.isEmpty()) {
            Entity entity = open.remove();
            if (world.has(entity, Bone.class)) {
                found.putIfAbsent(world.get(entity, Bone.class).name, entity);
                open.addAll(world.children(entity));
            }
        }
        return found;
    }
}
