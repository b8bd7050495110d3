package org.ragnavoxel.physics;

import java.util.List;
import java.util.Objects;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import org.ragnavoxel.ecs.Subscription;
import org.ragnavoxel.ecs.World;
import org.ragnavoxel.physics.internal.body.Impact;

/** Tells a game what has met. */
final class ContactListeners {
    private final World world;
    private final List<Consumer<Contact>> listeners = new CopyOnWriteArrayList<>();

    ContactListeners(World world) {
        this.world = world;
    }

    Subscription add(Consumer<? super Contact> listener) {
        // An object of its own, so that closing twice ends no other subscription of the listener.
        Consumer<Contact> own = Objects.requireNonNull(listener, "listener")::accept;
        listeners.add(own);
        return () -> listeners.remove(own);
    }

    boolean any() {
        return !listeners.isEmpty();
    }

    /**
     * Empties a list, and tells of each impact whose entities earlier listeners have left alive.
     */
    void tell(List<Impact> impacts) {
        List<Contact> contacts = impacts.stream().map(Contact::new).toList();
        impacts.clear();
        for (Contact contact : contacts) {
            if (world.alive(contact.entity()) && contact.other().map(world::alive).orElse(true)) {
                listeners.forEach(listener -> listener.accept(contact));
            }
        }
    }
}
