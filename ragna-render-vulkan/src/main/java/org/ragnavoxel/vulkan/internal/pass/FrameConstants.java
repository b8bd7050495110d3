package org.ragnavoxel.vulkan.internal.pass;

import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.joml.Vector3dc;
import org.lwjgl.BufferUtils;
import org.ragnavoxel.vulkan.internal.device.GpuBuffer;
import org.ragnavoxel.vulkan.internal.device.ShaderFiles;

/** The block {@code Frame} of frame.glsl, filled by name. Each frame must put every field. */
final class FrameConstants {
    private static final class Field {
        final String name;
        final String type;
        final int offset;
        boolean filled;

        Field(List<String> words) {
            name = words.get(0);
            // Signed or not, an integer is put in the same way.
            type = words.get(1).replace("uint", "int").replace("uvec", "ivec");
            offset = Integer.parseInt(words.get(2));
        }
    }

    private static final int WIDEST_BYTES = 16;

    private final List<Field> fields =
            ShaderFiles.table("frame.txt").stream().map(Field::new).toList();
    private final Map<String, Field> byName = new HashMap<>();
    private final ByteBuffer bytes =
            BufferUtils.createByteBuffer(fields.getLast().offset + WIDEST_BYTES);

    FrameConstants() {
        fields.forEach(field -> byName.put(field.name, field));
    }

    int size() {
        return bytes.capacity();
    }

    FrameConstants put(String name, int value) {
        bytes.putInt(offsetOf(name, "int"), value);
        return this;
    }

    FrameConstants put(String name, double value) {
        bytes.putFloat(offsetOf(name, "float"), (float) value);
        return this;
    }

    FrameConstants put(String name, int x, int y) {
        int at = offsetOf(name, "ivec2");
        bytes.putInt(at, x).putInt(at + 4, y);
        return this;
    }

    FrameConstants put(String name, double x, double y) {
        int at = offsetOf(name, "vec2");
        bytes.putFloat(at, (float) x).putFloat(at + 4, (float) y);
        return this;
    }

    FrameConstants put(String name, int x, int y, int z) {
        int at = offsetOf(name, "ivec3");
        bytes.putInt(at, x).putInt(at + 4, y).putInt(at + 8, z);
        return this;
    }

    FrameConstants put(String name, double x, double y, double z) {
        int at = offsetOf(name, "vec3");
        bytes.putFloat(at, (float) x).putFloat(at + 4, (float) y).putFloat(at + 8, (float) z);
        return this;
    }

    FrameConstants put(String name, Vector3dc vector) {
        return put(name, vector.x(), vector.y(), vector.z());
    }

    /** Puts a buffer's address into a {@code uvec2}. */
    FrameConstants put(String name, GpuBuffer buffer) {
        return put(name, (int) buffer.address(), (int) (buffer.address() >>> 32));
    }

    /** Returns the block, and begins the next frame's. */
    ByteBuffer finish() {
        for (int i = 0; i < fields.size(); i++) {
            Field field = fields.get(i);
            if (!field.filled) {
                throw new IllegalStateException("No pass has put frame." + field.name);
            }
            field.filled = false;
        }
        return bytes;
    }

    private int offsetOf(String name, String type) {
        Field field = byName.get(name);
        if (field == null || !field.type.equals(type)) {
            throw new IllegalArgumentException("Frame in frame.glsl has no " + type + " " + name);
        }
        field.filled = true;
        return field.offset;
    }
}
