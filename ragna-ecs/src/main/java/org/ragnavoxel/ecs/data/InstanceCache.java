package org.ragnavoxel.ecs.data;

import java.lang.ref.ReferenceQueue;
import java.lang.ref.WeakReference;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Pairs instances, by identity, with their data, and keeps no instance alive. Thread-safe. */
final class InstanceCache {
    private final ReferenceQueue<Object> collected = new ReferenceQueue<>();
    private final Map<Key, Object> dataByInstance = new HashMap<>();
    private final Map<Object, Key> instanceByData = new HashMap<>();

    synchronized @Nullable Object dataOf(Object instance) {
        return dataByInstance.get(new Key(instance, null));
    }

    synchronized @Nullable Object instanceOf(Object data) {
        Key key = instanceByData.get(data);
        return key == null ? null : key.get();
    }

    /** Returns the data that the instance has afterwards. */
    synchronized Object putIfAbsent(Object instance, Object data) {
        Object known = dataOf(instance);
        if (known == null) {
            put(instance, data);
        }
        return known == null ? data : known;
    }

    synchronized void put(Object instance, Object data) {
        for (Object gone = collected.poll(); gone != null; gone = collected.poll()) {
            forget(gone);
        }
        Key key = new Key(instance, collected);
        forget(key);
        dataByInstance.put(key, data);
        instanceByData.put(data, key);
    }

    private void forget(Object key) {
        Object data = dataByInstance.remove(key);
        if (data != null) {
            instanceByData.remove(data, key);
        }
    }

    private static final class Key extends WeakReference<Object> {
        private final int hash;

        Key(Object instance, @Nullable ReferenceQueue<Object> queue) {
            super(instance, queue);
            hash = System.identityHashCode(instance);
        }

        @Override
        public boolean equals(@Nullable Object other) {
            Object instance = get();
            return this == other
                    || (instance != null && other instanceof Key key && key.refersTo(instance));
        }

        @Override
        public int hashCode() {
            return hash;
        }
    }
}
