package org.ragnavoxel.vulkan.internal.device;

import java.util.ArrayDeque;
import java.util.Deque;

/**
 * Closes resources in the reverse of the order they were made in. A constructor hands over each
 * handle as soon as it exists, so that a failure half way leaks nothing.
 */
public final class Scope implements Resource {
    private final Deque<Resource> resources = new ArrayDeque<>();

    /** Takes over a resource and returns it. */
    public <T extends Resource> T own(T resource) {
        resources.push(resource);
        return resource;
    }

    /** Runs an action when the scope closes. */
    public void onClose(Resource action) {
        resources.push(action);
    }

    /** Forgets what is still open, as a driver that does not answer may still be using it. */
    public void abandon() {
        resources.clear();
    }

    @Override
    public void close() {
        while (!resources.isEmpty()) {
            resources.pop().close();
        }
    }
}
