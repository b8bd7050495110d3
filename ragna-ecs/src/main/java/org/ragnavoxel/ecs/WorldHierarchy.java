package org.ragnavoxel.ecs;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import org.ragnavoxel.ecs.internal.entity.Hierarchy;
import org.ragnavoxel.ecs.internal.run.Contexts;

/** The part of {@link World} that links parents and children. */
abstract sealed class WorldHierarchy extends WorldEntities permits WorldLoading {
    private final List<Consumer<Entity>> parentObservers = new CopyOnWriteArrayList<>();

    WorldHierarchy(Contexts contexts) {
        super(contexts);
    }

    /**
     * Makes one entity the last child of another, so that it is destroyed with it. During
     * iteration, use {@link World#commands()}.
     *
     * @param child a living entity, which leaves any other parent
     * @param parent a living entity
     * @throws IllegalArgumentException if the parent is the child or one of its descendants
     */
    public void setParent(Entity child, Entity parent) {
        entities.setParent(child.index(), child.generation(), parent.index(), parent.generation());
        tellOfParent(child);
    }

    /**
     * Takes an entity from its parent. During iteration, use {@link World#commands()}.
     *
     * @param child a living entity
     * @return whether it had one
     */
    public boolean removeParent(Entity child) {
        boolean had = entities.removeParent(child.index(), child.generation());
        if (had) {
            tellOfParent(child);
        }
        return had;
    }

    /**
     * Calls an observer after each {@link #setParent} and {@link #removeParent}.
     *
     * @param observer takes the child
     * @return the way to stop it
     */
    public Subscription onReparent(Consumer<Entity> observer) {
        Objects.requireNonNull(observer, "observer");
        contexts.checkReader();
        parentObservers.add(observer);
        return () -> parentObservers.remove(observer);
    }

    /**
     * {@return an entity's parent, if it has one}
     *
     * @param entity a living entity
     */
    public Optional<Entity> parent(Entity entity) {
        int parent = hierarchy.parent(indexOf(entity));
        return parent == Hierarchy.NONE ? Optional.empty() : Optional.of(entityAt(parent));
    }

    /**
     * {@return an entity's children in a new list, in the order they were attached}
     *
     * @param entity a living entity
     */
    public List<Entity> children(Entity entity) {
        List<Entity> children = new ArrayList<>();
        for (int child = hierarchy.firstChild(indexOf(entity));
                child != Hierarchy.NONE;
                child = hierarchy.nextSibling(child)) {
            children.add(entityAt(child));
        }
        return children;
    }

    /**
     * {@return an entity and its descendants in a new list, depth first and parents before their
     * children}
     *
     * @param root a living entity
     */
    public List<Entity> subtree(Entity root) {
        List<Entity> all = new ArrayList<>();
        for (int at = indexOf(root); at != Hierarchy.NONE; at = hierarchy.next(at, root.index())) {
            all.add(entityAt(at));
        }
        return all;
    }

    private void tellOfParent(Entity child) {
        if (!parentObservers.isEmpty()) {
            parentObservers.forEach(observer -> observer.accept(child));
        }
    }

    private int indexOf(Entity living) {
        var _ = access.slots(living.index(), living.generation());
        return living.index();
    }

    private Entity entityAt(int index) {
        return Entity.ofBits(contexts.storage.entities.handleOf(index));
    }
}
