package org.ragnavoxel.physics;

import java.util.Objects;
import java.util.Optional;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.destruction.BreakEvent;
import org.ragnavoxel.destruction.Damage;
import org.ragnavoxel.ecs.Subscription;
import org.ragnavoxel.ecs.World;
import org.ragnavoxel.world.Cause;

/**
 * Makes a world's {@link Physics} follow one that runs elsewhere, as a client follows its server.
 *
 * <p>A replica decides nothing: no edit, load or impact breaks anything, no debris is merged, and
 * damage is handed over instead of being done. Characters, queries and all bodies without {@link
 * Remote} work as ever. It may be switched on before the physics has started. It belongs to the
 * world's thread.
 */
public final class Replica {
    private final World world;
    private @Nullable BiConsumer<Damage, Cause> intentions;

    private Replica(World world) {
        this.world = world;
    }

    /** Returns that of a world, which is made its resource if it has none. */
    public static Replica of(World world) {
        if (world.tryResource(Replica.class).isEmpty()) {
            world.setResource(new Replica(world));
        }
        return world.resource(Replica.class);
    }

    /**
     * Finishes the damage that is under way, and is a replica until the result is closed. Call it
     * outside any query.
     *
     * @param intentions gets all damage that the game asks for, with its cause
     * @throws IllegalStateException if it is a replica already
     */
    public Subscription begin(BiConsumer<Damage, Cause> intentions) {
        Objects.requireNonNull(intentions, "intentions");
        if (isActive()) {
            throw new IllegalStateException("The physics is a replica already");
        }
        physics().ifPresent(Physics::finishBreaking);
        handOver(intentions);
        boolean[] closed = {false};
        return () -> {
            if (!closed[0]) {
                closed[0] = true;
                handOver(null);
            }
        };
    }

    /** Returns whether the physics is a replica now. */
    public boolean isActive() {
        return intentions != null;
    }

    /** Has {@link Destruction#onBreak} tell of what has broken elsewhere, after the next step. */
    public void report(BreakEvent event) {
        Objects.requireNonNull(event, "event");
        physics().ifPresent(physics -> physics.dispatcher().report(event));
    }

    /** Has {@link Joints#onBreak} tell at once of a joint that has broken elsewhere. */
    public void report(JointBreak event) {
        Objects.requireNonNull(event, "event");
        physics()
                .ifPresent(
                        physics ->
                                physics.feature(JointSync.class)
                                        .listeners
                                        .tell(listener -> listener.accept(event)));
    }

    @Nullable BiConsumer<Damage, Cause> intentions() {
        return intentions;
    }

    private void handOver(@Nullable BiConsumer<Damage, Cause> next) {
        intentions = next;
        physics().ifPresent(physics -> physics.follow(next));
    }

    private Optional<Physics> physics() {
        return world.isClosed()
                ? Optional.empty()
                : world.tryResource(Physics.class).filter(physics -> !physics.isClosed());
    }
}
