package org.ragnavoxel.ecs.data;

import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The byte form of entities. It carries the names of components and fields, so it is read without
 * their classes. Reading takes time and memory in proportion to the bytes, whatever they claim. Any
 * thread may call it.
 */
public final class EntityFormat {
    /** A blob of at least this many bytes can be kept apart. */
    public static final int LARGE_BLOB_BYTES = 512;

    /** {@code RVXE}, little-endian. */
    static final int MAGIC = 0x45585652;

    static final int VERSION = 1;

    /** How deep lists and structs may lie in each other. */
    static final int MAX_DEPTH = 256;

    // What a value begins with.
    static final int NULL = 0;
    static final int FALSE = 1;
    static final int TRUE = 2;
    static final int INTEGER = 3;
    static final int FLOAT = 4;
    static final int DOUBLE = 5;
    static final int STRING = 6;
    static final int BLOB = 7;
    static final int BLOB_APART = 8;
    static final int ENTITY = 9;
    static final int LIST = 10;
    static final int STRUCT = 11;

    private EntityFormat() {}

    /**
     * {@return the bytes of some entities} Equal entities give equal bytes.
     *
     * @param entities the entities
     */
    public static byte[] encode(List<EntityData> entities) {
        return new EntityWriter(null).write(entities);
    }

    /**
     * {@return the bytes of some entities, with only the digests of their large blobs}
     *
     * @param entities the entities
     * @param largeBlobs takes each large blob once, to keep it under its {@link ByteString#digest}
     */
    public static byte[] encode(List<EntityData> entities, Consumer<ByteString> largeBlobs) {
        return new EntityWriter(Objects.requireNonNull(largeBlobs, "largeBlobs")).write(entities);
    }

    /**
     * {@return the entities in some bytes}
     *
     * @param bytes a result of {@link #encode(List)}
     * @throws EntityDataException if they are anything else
     */
    public static List<EntityData> decode(byte[] bytes) {
        return decode(bytes, _ -> null);
    }

    /**
     * {@return the entities in some bytes whose large blobs were kept apart}
     *
     * @param bytes a result of {@link #encode(List, Consumer)}
     * @param largeBlobs gives the blob of a digest, or null if there is none
     * @throws EntityDataException if the bytes are anything else, or a blob is missing
     */
    public static List<EntityData> decode(
            byte[] bytes, Function<String, @Nullable ByteString> largeBlobs) {
        return new EntityReader(bytes, largeBlobs).read();
    }
}
