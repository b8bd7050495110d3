package org.ragnavoxel.animation;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.ecs.Entity;
import org.ragnavoxel.ecs.World;
import org.ragnavoxel.ecs.data.AssetRegistry;
import org.ragnavoxel.objects.LocalTransform;
import org.ragnavoxel.objects.ObjectModel;
import org.ragnavoxel.objects.Transform;
import org.ragnavoxel.objects.VoxelObject;

/**
 * A kind of figure: a skeleton whose bones carry rigid parts, and the clips that it can play.
 * Figures share it. Immutable, and safe to share between threads.
 */
public final class Rig {
    /** The parent of a bone that hangs from the figure's own entity. */
    public static final String ROOT = "";

    record Data(List<RigBone> bones, List<AnimationClip> clips) {}

    /** A clip whose tracks have been matched with this rig's bones. */
    @SuppressWarnings("ArrayRecordComponent") // It is never compared.
    record Bound(AnimationClip clip, AnimationTrack[] tracks, int[] bones) {}

    private final List<RigBone> bones;
    private final Map<String, Integer> indices = new HashMap<>();
    private final Map<String, Bound> clips = new LinkedHashMap<>();

    /** The rest pose, as {@link PoseMixer} lays it out. */
    final float[] rest;

    /** Whether any clip moves each bone. */
    final boolean[] animated;

    Rig(Data data) {
        bones = List.copyOf(data.bones);
        for (RigBone bone : bones) {
            if (!bone.parent().equals(ROOT) && !indices.containsKey(bone.parent())) {
                throw new IllegalArgumentException(
                        "The bone '%s' comes before its parent '%s', or there is none"
                                .formatted(bone.name(), bone.parent()));
            }
            if (indices.putIfAbsent(bone.name(), indices.size()) != null) {
                throw new IllegalArgumentException("Two bones are named '" + bone.name() + "'");
            }
        }
        rest = PoseMixer.restOf(bones);
        animated = new boolean[bones.size()];
        data.clips.forEach(clip -> clips.put(clip.name(), bind(clip)));
    }

    /** Starts a rig. */
    public static Builder builder() {
        return new Builder();
    }

    /** Returns a rig with no clips, of bones whose parents come first. */
    public static Rig of(List<RigBone> bones) {
        return new Rig(new Data(bones, List.of()));
    }

    /** Returns the bones, parents first. */
    public List<RigBone> bones() {
        return bones;
    }

    /** Returns the clips. */
    public List<AnimationClip> clips() {
        return clips.values().stream().map(Bound::clip).toList();
    }

    /** Returns the clip of a name, or throws with the names that there are. */
    public AnimationClip clip(String name) {
        return require(name).clip;
    }

    /** Returns the names of a bone and of all below it. */
    public Set<String> subtree(String bone) {
        Set<String> names = new LinkedHashSet<>(List.of(bone));
        for (RigBone other : bones.subList(requireBone(bone), bones.size())) {
            if (names.contains(other.parent())) {
                names.add(other.name());
            }
        }
        return names;
    }

    /** Returns a copy with more clips, each in place of any that has its name. */
    public Rig withClips(List<AnimationClip> more) {
        List<AnimationClip> all = new ArrayList<>(clips());
        all.addAll(more);
        return new Rig(new Data(bones, all));
    }

    /** Returns a copy with one more clip, in place of any that has its name. */
    public Rig withClip(AnimationClip clip) {
        return withClips(List.of(clip));
    }

    /** Returns a copy with one more bone that has no part, to {@link Bone#attach} things to. */
    public Rig withAttachmentPoint(String name, String parent, LocalTransform at) {
        List<RigBone> all = new ArrayList<>(bones);
        all.add(new RigBone(name, parent, at, null));
        return new Rig(new Data(all, clips()));
    }

    /**
     * Gives the rig an asset id, and each part that id, a slash and its bone's name. Saves then
     * hold those in place of the voxels and the keys.
     */
    public void register(AssetRegistry assets, String id) {
        assets.put(Rig.class, id, this);
        for (RigBone bone : bones) {
            if (bone.model() != null) {
                assets.put(ObjectModel.class, id + "/" + bone.name(), bone.model());
            }
        }
    }

    /**
     * Makes a figure at rest: an entity with the given components and an {@link AnimationPlayer},
     * and below it one for each bone.
     */
    public Entity spawn(World world, Transform at, Object... components) {
        Object[] all = new Object[components.length + 2];
        all[0] = at;
        all[1] = new AnimationPlayer(this);
        System.arraycopy(components, 0, all, 2, components.length);
        Entity figure = world.create(all);
        applyTo(world, figure);
        return figure;
    }

    /**
     * Makes an entity a figure of this rig, or changes a figure's rig. Bones of the same name keep
     * their entities and what is attached, and clips of the same name play on. What hung from a
     * bone that is no more hangs from the figure.
     */
    public void applyTo(World world, Entity figure) {
        Map<String, Entity> old = Bone.entitiesOf(world, figure);
        if (world.has(figure, AnimationPlayer.class)) {
            world.ref(figure, AnimationPlayer.class).setRig(this);
        } else {
            world.add(figure, new AnimationPlayer(this));
        }
        old.values().forEach(world::removeParent);
        Entity[] made = new Entity[bones.size()];
        for (int i = 0; i < made.length; i++) {
            RigBone bone = bones.get(i);
            Entity parent = bone.parent().equals(ROOT) ? figure : made[indexOf(bone.parent())];
            Transform above =
                    world.has(parent, Transform.class)
                            ? world.get(parent, Transform.class)
                            : Transform.at(0, 0, 0);
            made[i] = place(world, old.remove(bone.name()), bone, bone.rest().in(above));
            world.setParent(made[i], parent);
        }
        for (Entity gone : old.values()) {
            world.children(gone).forEach(child -> world.setParent(child, figure));
            world.destroy(gone);
        }
    }

    @Override
    public String toString() {
        return "Rig[%s bones, clips %.200s]".formatted(bones.size(), clips.keySet());
    }

    Data data() {
        return new Data(bones, clips());
    }

    /** Returns -1 if there is no such bone. */
    int indexOf(String bone) {
        return indices.getOrDefault(bone, -1);
    }

    @Nullable Bound find(String clip) {
        return clips.get(clip);
    }

    Bound require(String clip) {
        Bound bound = clips.get(clip);
        if (bound == null) {
            throw new IllegalArgumentException(
                    "The rig has no clip named '%s'; it has %.500s"
                            .formatted(clip, clips.keySet()));
        }
        return bound;
    }

    private static Entity place(World world, @Nullable Entity old, RigBone bone, Transform at) {
        var tag = new Bone(bone.name());
        ObjectModel model = bone.model();
        if (old == null) {
            return model == null
                    ? world.create(tag, bone.rest(), at)
                    : world.create(tag, bone.rest(), at, VoxelObject.of(model));
        }
        world.add(old, tag);
        world.add(old, bone.rest());
        if (model == null) {
            world.remove(old, VoxelObject.class);
        } else {
            world.add(old, VoxelObject.of(model));
        }
        return old;
    }

    private int requireBone(String bone) {
        int index = indexOf(bone);
        if (index < 0) {
            throw new IllegalArgumentException(
                    "The rig has no bone named '%s'; it has %.500s"
                            .formatted(bone, bones.stream().map(RigBone::name).toList()));
        }
        return index;
    }

    private Bound bind(AnimationClip clip) {
        int[] moved = clip.tracks().stream().mapToInt(t -> requireBone(t.bone())).toArray();
        for (int bone : moved) {
            animated[bone] = true;
        }
        return new Bound(clip, clip.tracks().toArray(AnimationTrack[]::new), moved);
    }

    /** Collects bones, parents first, and clips. For one thread at a time. */
    public static final class Builder {
        private final List<RigBone> bones = new ArrayList<>();
        private final List<AnimationClip> clips = new ArrayList<>();

        private Builder() {}

        /** Adds a bone with a part, which turns about its model's pivot. */
        public Builder bone(String name, String parent, LocalTransform rest, ObjectModel model) {
            bones.add(new RigBone(name, parent, rest, model));
            return this;
        }

        /** Adds a bone with no part, such as an attachment point. */
        public Builder bone(String name, String parent, LocalTransform rest) {
            bones.add(new RigBone(name, parent, rest, null));
            return this;
        }

        /** Adds a clip. */
        public Builder clip(AnimationClip clip) {
            clips.add(clip);
            return this;
        }

        /** Returns the rig, or throws if a bone or a clip names a bone that is not there. */
        public Rig build() {
            return new Rig(new Data(bones, clips));
        }
    }
}
