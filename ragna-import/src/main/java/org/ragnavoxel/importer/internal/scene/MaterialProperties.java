package org.ragnavoxel.importer.internal.scene;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.Map;

/** The properties of an Assimp material, by their keys and the types of their textures. */
public final class MaterialProperties {
    private record Key(String name, int textureType) {}

    private final Map<Key, ByteBuffer> values = new HashMap<>();

    public void put(String name, int textureType, ByteBuffer value) {
        values.put(new Key(name, textureType), value);
    }

    /** Returns one of a property's floats, or the default if that is absent or not finite. */
    public float number(String name, int textureType, int index, float absent) {
        ByteBuffer value = values.get(new Key(name, textureType));
        float number =
                value == null || value.limit() < 4 * index + 4 ? absent : value.getFloat(4 * index);
        return Float.isFinite(number) ? number : absent;
    }

    public float number(String name, float absent) {
        return number(name, 0, 0, absent);
    }

    public float[] colour(String name, float absent) {
        return new float[] {
            number(name, 0, 0, absent), number(name, 0, 1, absent), number(name, 0, 2, absent)
        };
    }

    /** Returns 0 if it is absent. */
    public int integer(String name, int textureType) {
        ByteBuffer value = values.get(new Key(name, textureType));
        return value == null || value.limit() < 4 ? 0 : value.getInt(0);
    }

    /** Returns "" if it is absent. A string is stored as its length, its bytes and a zero. */
    public String text(String name, int textureType) {
        ByteBuffer value = values.get(new Key(name, textureType));
        byte[] bytes = new byte[value == null ? 0 : Math.max(value.limit() - 5, 0)];
        if (value != null && bytes.length > 0) {
            value.get(4, bytes);
        }
        return new String(bytes, UTF_8);
    }
}
