package org.ragnavoxel.saving;

import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.ragnavoxel.ecs.Entity;
import org.ragnavoxel.ecs.Subscription;
import org.ragnavoxel.ecs.World;
import org.ragnavoxel.ecs.data.ComponentRegistry;
import org.ragnavoxel.ecs.data.GlobalName;
import org.ragnavoxel.ecs.data.Saved;
import org.ragnavoxel.saving.internal.SavedWorld;
import org.ragnavoxel.saving.internal.Stowed;

/**
 * What a game can ask of the saving of its entities. A streamer saves, loads and unloads them by
 * itself, and a scene with each of its saves and autosaves; which ones is up to the {@link
 * ComponentRegistry} and to {@link Saved}.
 *
 * <p>It belongs to an ECS world and to that world's thread, and outlasts any one terrain.
 */
public final class SavedEntities {
    private final SavedWorld saved;

    private SavedEntities(World world) {
        saved = SavedWorld.of(world);
    }

    /** Returns those of a world. */
    public static SavedEntities of(World world) {
        return new SavedEntities(world);
    }

    /**
     * Returns the entity of a {@link GlobalName}, which is always loaded unless it is stowed. The
     * first call waits for the store, as does one that has to load a stowed entity, so register the
     * components before it. Until a terrain has the world's entities, there is no save to look in.
     */
    public Optional<Entity> findGlobal(String name) {
        Objects.requireNonNull(name, "name");
        return saved.findGlobal(name);
    }

    /**
     * Has a {@linkplain #stow stowed} global read in the background. Call it in each frame until it
     * returns true; {@link #findGlobal} then does not wait for it.
     */
    public boolean preloadStowed(String name) {
        return saved.preloadStowed(Objects.requireNonNull(name, "name"));
    }

    /**
     * Does what {@link #findGlobal} does, but where there is none, as in a new game, it has one
     * created and gives it the name. If a terrain that takes the entities later has saved one of
     * that name, that one takes its place, its handle and its unregistered components.
     */
    public Entity global(String name, Supplier<Entity> create) {
        return findGlobal(name).orElseGet(() -> saved.createGlobal(name, create));
    }

    /**
     * Destroys an entity and its descendants whether it is loaded or not. One that is not must be a
     * root that was unloaded from this terrain; the next commit then deletes it.
     *
     * @return false if it is neither alive nor such a root
     */
    public boolean destroy(Entity entity) {
        return saved.destroy(entity);
    }

    /**
     * Takes a global entity out of play, such as the avatar of a player who has left. It keeps its
     * handle and its {@link GlobalName}. Its other registered components and its descendants are
     * kept as data, also in the save, until {@link #unstow}. Unregistered components are lost. One
     * that is stowed stays so. A streamer with a durable store unloads it after a while, and {@link
     * #findGlobal} or {@link #unstow} loads it again.
     *
     * @throws IllegalArgumentException if it has no {@code GlobalName}
     */
    public void stow(Entity global) {
        Stowed.stow(saved, global);
    }

    /**
     * Puts a stowed entity back as it was, but with no parent, and returns whether it was stowed.
     */
    public boolean unstow(Entity global) {
        return Stowed.unstow(saved, global);
    }

    /** Tells a listener of the root of each tree that has just been loaded. */
    public Subscription onLoad(Consumer<Entity> listener) {
        return saved.subscribe(saved.loadListeners, listener);
    }

    /**
     * Tells a listener of the root of each tree that is about to be unloaded, as all are when the
     * terrain closes or the JVM exits. What it then changes is in the last commit of that tree.
     */
    public Subscription onUnload(Consumer<Entity> listener) {
        return saved.subscribe(saved.unloadListeners, listener);
    }

    /**
     * Calls a listener just before the entities are copied for a commit, to bring components up to
     * date. It is left out for a commit that starts inside a query or for lack of memory, but never
     * for the last one, when the terrain closes or the JVM exits.
     */
    public Subscription beforeSave(Runnable listener) {
        return saved.subscribe(saved.saveListeners, listener);
    }

    /**
     * Sets how far from a focus, across the ground, a streamer keeps entities loaded. By default
     * that is the reach of its second ring, {@code brickRadiusMetres}.
     *
     * @param metres above 0, and at most 2,048
     */
    public void setRadiusMetres(double metres) {
        saved.setRadius(metres);
    }
}
