package org.ragnavoxel.net.internal.entities;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.ecs.Entity;
import org.ragnavoxel.ecs.Query;
import org.ragnavoxel.ecs.Removals;
import org.ragnavoxel.ecs.Subscription;
import org.ragnavoxel.ecs.World;
import org.ragnavoxel.net.Owner;
import org.ragnavoxel.net.Relevance;
import org.ragnavoxel.objects.LocalTransform;
import org.ragnavoxel.objects.Transform;
import org.ragnavoxel.objects.ViewModel;
import org.ragnavoxel.physics.Joint;

/**
 * Finds which of a world's entities are replicated and how they hang together. Those are the ones
 * with a replicated component or a {@link Relevance}, and their ancestors.
 */
final class EntityTracker implements AutoCloseable {
    final InterestGrid grid = new InterestGrid();
    final ComponentWatcher components;
    final PoseWatcher poses;

    private final World world;
    private final Kinds kinds;
    private final Map<Entity, Tracked> tracked = new HashMap<>();
    private final Set<Entity> doubted = new LinkedHashSet<>();

    /** Those that some player has yet to be told are gone, and that may come back before then. */
    private final Map<Entity, Tracked> leaving = new HashMap<>();

    private final List<Query<?>> changes = new ArrayList<>();
    private final List<Removals> removals = new ArrayList<>();
    private final Subscription reparenting;

    /** The newest record with each entity's index, which spares what moves a look into the map. */
    private @Nullable Tracked[] byIndex = new Tracked[0];

    private long revision;
    private long updates;

    EntityTracker(World world, Kinds kinds, double stepSeconds) {
        this.world = world;
        this.kinds = kinds;
        components = new ComponentWatcher(world, kinds, this, stepSeconds);
        poses = new PoseWatcher(world, this, stepSeconds);
        reparenting = world.onReparent(doubted::add);
        for (Class<?> type : List.of(Relevance.class, Owner.class, ViewModel.class)) {
            changes.add(world.query(type).readOnly(type).changed(type));
        }
        for (Class<?> type :
                List.of(
                        Relevance.class,
                        Owner.class,
                        ViewModel.class,
                        Transform.class,
                        LocalTransform.class)) {
            removals.add(world.removals(type));
        }
    }

    @Nullable Tracked find(Entity entity) {
        Tracked likely =
                entity.index() >= 0 && entity.index() < byIndex.length
                        ? byIndex[entity.index()]
                        : null;
        return likely != null && likely.bits == entity.bits() ? likely : tracked.get(entity);
    }

    List<Tracked> all() {
        return List.copyOf(tracked.values());
    }

    long revision() {
        return revision;
    }

    /** Counts the ticks, which in a pause all have one number. */
    long updates() {
        return updates;
    }

    long nextRevision() {
        return ++revision;
    }

    /** Has the entity's tree looked at again. */
    void doubt(Entity entity) {
        doubted.add(entity);
    }

    /** Takes in all that has changed since the last tick. */
    void update(long tick, double rewindSeconds) {
        updates++;
        leaving.values().removeIf(gone -> gone.views.isEmpty());
        changes.forEach(query -> doubted.addAll(query.entities()));
        removals.forEach(
                reader ->
                        reader.forEach(
                                entity -> {
                                    if (tracked.containsKey(entity) || world.alive(entity)) {
                                        doubt(entity);
                                    }
                                }));
        components.update(tick);
        poses.update(tick, rewindSeconds);
        Set<Tracked> oldRoots = new LinkedHashSet<>();
        Set<Entity> roots = new LinkedHashSet<>();
        for (Entity entity : doubted) {
            Tracked known = tracked.get(entity);
            if (known != null) {
                oldRoots.add(known.root);
            }
            if (world.alive(entity)) {
                roots.add(rootOf(entity));
            }
        }
        doubted.clear();
        for (Tracked root : oldRoots) {
            for (Tracked member : root.members) {
                if (world.alive(member.entity)) {
                    roots.add(rootOf(member.entity));
                } else {
                    drop(member);
                }
            }
        }
        roots.forEach(this::rebuild);
    }

    /** Returns a living entity's record at once, or null if it is not replicated. */
    @Nullable Tracked obtain(Entity entity) {
        if (!tracked.containsKey(entity)) {
            rebuild(rootOf(entity));
        }
        return tracked.get(entity);
    }

    @Override
    public void close() {
        if (!world.isClosed()) {
            reparenting.close();
        }
    }

    private void rebuild(Entity top) {
        List<Entity> tree = world.subtree(top);
        Set<Entity> hidden = new HashSet<>();
        for (Entity entity : tree) {
            if (relevanceOf(entity) == Relevance.NEVER
                    || world.has(entity, ViewModel.class)
                    || hidden.contains(parentOf(entity))) {
                hidden.add(entity);
            }
        }
        Set<Entity> chosen = new HashSet<>();
        for (Entity entity : tree.reversed()) {
            if (!hidden.contains(entity) && (chosen.contains(entity) || isWanted(entity))) {
                chosen.add(entity);
                chosen.add(parentOf(entity));
            }
        }
        List<Tracked> members = new ArrayList<>();
        boolean everywhere = relevanceOf(top) == Relevance.OWNER;
        for (Entity entity : tree) {
            Tracked member = tracked.get(entity);
            if (chosen.contains(entity)) {
                members.add(take(entity, member));
                everywhere |= relevanceOf(entity) == Relevance.ALWAYS;
            } else if (member != null) {
                drop(member);
            }
        }
        if (!members.isEmpty()) {
            Tracked root = members.getFirst();
            root.members = members;
            grid.place(root, everywhere ? null : root.pose);
            Objects.requireNonNull(root.cell).watchers.forEach(viewer -> viewer.review(root));
        }
    }

    private Tracked take(Entity entity, @Nullable Tracked known) {
        Tracked member =
                known != null
                        ? known
                        : Objects.requireNonNullElseGet(
                                leaving.remove(entity), () -> new Tracked(entity));
        tracked.put(entity, member);
        if (entity.index() >= byIndex.length) {
            byIndex = Arrays.copyOf(byIndex, 2 * entity.index() + 1);
        }
        byIndex[entity.index()] = member;
        member.gone = false;
        Tracked parent = tracked.get(parentOf(entity));
        Tracked root = parent == null ? member : parent.root;
        String owner =
                world.has(entity, Owner.class)
                        ? world.get(entity, Owner.class).identity()
                        : parent == null ? null : parent.owner;
        if (!Objects.equals(parent, member.parent)) {
            member.parentRevision = nextRevision();
        }
        member.touch();
        member.parent = parent;
        member.root = root;
        member.owner = owner;
        member.secret = relevanceOf(entity) == Relevance.OWNER;
        if (parent != null) {
            member.members = List.of();
            grid.remove(member);
        }
        if (known == null) {
            components.take(member);
        }
        poses.take(member);
        return member;
    }

    private void drop(Tracked member) {
        if (tracked.remove(member.entity, member)) {
            if (member.equals(byIndex[member.entity.index()])) {
                byIndex[member.entity.index()] = null;
            }
            member.gone = true;
            member.moving = false;
            grid.remove(member);
            member.touch();
            leaving.put(member.entity, member);
        }
    }

    private boolean isWanted(Entity entity) {
        if (world.has(entity, Joint.class) && !world.has(entity, Transform.class)) {
            // Its first step gives it a place, and until then it would go to everybody.
            return false;
        }
        return world.has(entity, Relevance.class)
                || world.componentTypes(entity).stream().anyMatch(type -> kinds.find(type) != null);
    }

    private Relevance relevanceOf(Entity entity) {
        return world.has(entity, Relevance.class)
                ? world.get(entity, Relevance.class)
                : Relevance.NEARBY;
    }

    private Entity parentOf(Entity entity) {
        return world.parent(entity).orElse(Entity.NONE);
    }

    private Entity rootOf(Entity entity) {
        Entity root = entity;
        for (Entity above = entity; !above.equals(Entity.NONE); above = parentOf(above)) {
            root = above;
        }
        return root;
    }
}
