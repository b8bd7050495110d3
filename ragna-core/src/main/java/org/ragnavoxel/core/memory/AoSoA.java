package org.ragnavoxel.core.memory;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.List;
import java.util.Objects;
import org.ragnavoxel.core.internal.memory.NativeMemory;

/**
 * A growable off-heap array of structures of arrays. Elements are grouped into packets of a fixed
 * number of lanes, and within a packet each field is a contiguous array on a 64-byte boundary.
 *
 * <p>One thread at a time may change its size; several may work on different elements. Whoever
 * makes it closes it.
 */
public final class AoSoA implements AutoCloseable {
    private static final int ALIGNMENT = 64;
    private static final int MAX_LANES = 1 << 16;
    private static final List<ValueLayout> LAYOUTS =
            List.of(
                    ValueLayout.JAVA_BOOLEAN,
                    ValueLayout.JAVA_BYTE,
                    ValueLayout.JAVA_SHORT,
                    ValueLayout.JAVA_CHAR,
                    ValueLayout.JAVA_INT,
                    ValueLayout.JAVA_FLOAT,
                    ValueLayout.JAVA_LONG,
                    ValueLayout.JAVA_DOUBLE);

    private final int lanes;
    private final int laneBits;
    private final Class<?>[] types;
    private final long[] sizes;
    private final long[] offsets;
    private final long packetBytes;
    private Arena arena = Arena.ofShared();
    private MemorySegment memory = MemorySegment.NULL;
    private int size;
    private boolean closed;

    /**
     * Makes an empty container.
     *
     * @param lanes the elements in a packet, a power of two up to 65,536
     * @param fields the primitive type of each field; fields are numbered from 0 in this order
     */
    public AoSoA(int lanes, Class<?>... fields) {
        if (Integer.bitCount(lanes) != 1 || lanes < 0 || lanes > MAX_LANES) {
            throw new IllegalArgumentException(
                    "lanes must be a power of two up to " + MAX_LANES + ", not " + lanes);
        }
        if (fields.length == 0) {
            throw new IllegalArgumentException("An AoSoA needs at least one field");
        }
        this.lanes = lanes;
        laneBits = Integer.numberOfTrailingZeros(lanes);
        types = fields.clone();
        sizes = new long[types.length];
        offsets = new long[types.length];
        long end = 0;
        for (int field = 0; field < types.length; field++) {
            sizes[field] = sizeOf(types[field]);
            offsets[field] = end;
            end += Math.max(ALIGNMENT, lanes * sizes[field]);
        }
        packetBytes = end;
    }

    /** {@return the number of elements in a full packet} */
    public int lanes() {
        return lanes;
    }

    /** {@return the number of elements} */
    public int size() {
        if (closed) {
            throw new IllegalStateException("The AoSoA is closed");
        }
        return size;
    }

    /** {@return the number of packets, of which only the last may be part full} */
    public int packets() {
        return Math.ceilDiv(size(), lanes);
    }

    /** {@return the index of a new last element, whose fields are zero} */
    public int add() {
        resize(Math.incrementExact(size));
        return size - 1;
    }

    /**
     * Drops elements from the end, or adds ones whose fields are zero.
     *
     * @param elements the new size
     */
    public void resize(int elements) {
        if (elements < 0) {
            throw new IllegalArgumentException("The size cannot be " + elements);
        }
        long used = packets() * packetBytes;
        long needed = Math.ceilDiv(elements, lanes) * packetBytes;
        if (needed > memory.byteSize()) {
            reallocate(Math.max(needed, 2 * memory.byteSize()), used);
        }
        if (needed > used) {
            memory.asSlice(used, needed - used).fill((byte) 0);
        }
        // The unused lanes of the last packet stay zero, ready for new elements.
        int kept = elements & (lanes - 1);
        if (elements < size && kept > 0) {
            for (int field = 0; field < types.length; field++) {
                array(elements >> laneBits, field).asSlice(kept * sizes[field]).fill((byte) 0);
            }
        }
        size = elements;
    }

    /**
     * Removes an element by moving the last one into its place.
     *
     * @param index the element
     */
    public void swapRemove(int index) {
        for (int field = 0; field < types.length; field++) {
            long to = offset(field, index, types[field]);
            MemorySegment.copy(
                    memory, offset(field, size - 1, types[field]), memory, to, sizes[field]);
        }
        resize(size - 1);
    }

    /**
     * {@return one field of one packet's elements, for a vector loop or a bulk copy} Ask again
     * after the size has changed; once the container has moved or closed, the segment throws.
     *
     * @param packet from 0 to below {@link #packets()}
     * @param field the field's number
     */
    public MemorySegment array(int packet, int field) {
        Objects.checkIndex(packet, packets());
        Objects.checkIndex(field, types.length);
        int count = Math.min(lanes, size - packet * lanes);
        return memory.asSlice(packet * packetBytes + offsets[field], count * sizes[field]);
    }

    /**
     * {@return an element's value in a {@code float} field}
     *
     * @param field the field's number
     * @param index the element
     */
    public float getFloat(int field, int index) {
        return memory.get(ValueLayout.JAVA_FLOAT, offset(field, index, float.class));
    }

    /**
     * Replaces an element's value in a {@code float} field.
     *
     * @param field the field's number
     * @param index the element
     * @param value the new value
     */
    public void setFloat(int field, int index, float value) {
        memory.set(ValueLayout.JAVA_FLOAT, offset(field, index, float.class), value);
    }

    /**
     * {@return an element's value in a {@code double} field}
     *
     * @param field the field's number
     * @param index the element
     */
    public double getDouble(int field, int index) {
        return memory.get(ValueLayout.JAVA_DOUBLE, offset(field, index, double.class));
    }

    /**
     * Replaces an element's value in a {@code double} field.
     *
     * @param field the field's number
     * @param index the element
     * @param value the new value
     */
    public void setDouble(int field, int index, double value) {
        memory.set(ValueLayout.JAVA_DOUBLE, offset(field, index, double.class), value);
    }

    /**
     * {@return an element's value in an {@code int} field}
     *
     * @param field the field's number
     * @param index the element
     */
    public int getInt(int field, int index) {
        return memory.get(ValueLayout.JAVA_INT, offset(field, index, int.class));
    }

    /**
     * Replaces an element's value in an {@code int} field.
     *
     * @param field the field's number
     * @param index the element
     * @param value the new value
     */
    public void setInt(int field, int index, int value) {
        memory.set(ValueLayout.JAVA_INT, offset(field, index, int.class), value);
    }

    /**
     * {@return an element's value in a {@code long} field}
     *
     * @param field the field's number
     * @param index the element
     */
    public long getLong(int field, int index) {
        return memory.get(ValueLayout.JAVA_LONG, offset(field, index, long.class));
    }

    /**
     * Replaces an element's value in a {@code long} field.
     *
     * @param field the field's number
     * @param index the element
     * @param value the new value
     */
    public void setLong(int field, int index, long value) {
        memory.set(ValueLayout.JAVA_LONG, offset(field, index, long.class), value);
    }

    /**
     * {@return an element's value in a {@code short} field}
     *
     * @param field the field's number
     * @param index the element
     */
    public short getShort(int field, int index) {
        return memory.get(ValueLayout.JAVA_SHORT, offset(field, index, short.class));
    }

    /**
     * Replaces an element's value in a {@code short} field.
     *
     * @param field the field's number
     * @param index the element
     * @param value the new value
     */
    public void setShort(int field, int index, short value) {
        memory.set(ValueLayout.JAVA_SHORT, offset(field, index, short.class), value);
    }

    /**
     * {@return an element's value in a {@code byte} field}
     *
     * @param field the field's number
     * @param index the element
     */
    public byte getByte(int field, int index) {
        return memory.get(ValueLayout.JAVA_BYTE, offset(field, index, byte.class));
    }

    /**
     * Replaces an element's value in a {@code byte} field.
     *
     * @param field the field's number
     * @param index the element
     * @param value the new value
     */
    public void setByte(int field, int index, byte value) {
        memory.set(ValueLayout.JAVA_BYTE, offset(field, index, byte.class), value);
    }

    /**
     * {@return an element's value in a {@code char} field}
     *
     * @param field the field's number
     * @param index the element
     */
    public char getChar(int field, int index) {
        return memory.get(ValueLayout.JAVA_CHAR, offset(field, index, char.class));
    }

    /**
     * Replaces an element's value in a {@code char} field.
     *
     * @param field the field's number
     * @param index the element
     * @param value the new value
     */
    public void setChar(int field, int index, char value) {
        memory.set(ValueLayout.JAVA_CHAR, offset(field, index, char.class), value);
    }

    /**
     * {@return an element's value in a {@code boolean} field}
     *
     * @param field the field's number
     * @param index the element
     */
    public boolean getBoolean(int field, int index) {
        return memory.get(ValueLayout.JAVA_BOOLEAN, offset(field, index, boolean.class));
    }

    /**
     * Replaces an element's value in a {@code boolean} field.
     *
     * @param field the field's number
     * @param index the element
     * @param value the new value
     */
    public void setBoolean(int field, int index, boolean value) {
        memory.set(ValueLayout.JAVA_BOOLEAN, offset(field, index, boolean.class), value);
    }

    /** Frees the memory. Closing twice is harmless. */
    @Override
    public void close() {
        if (!closed) {
            closed = true;
            arena.close();
        }
    }

    private long offset(int field, int index, Class<?> type) {
        Objects.checkIndex(index, size());
        if (types[Objects.checkIndex(field, types.length)] != type) {
            throw new IllegalArgumentException(
                    "Field " + field + " has the type " + types[field] + ", not " + type);
        }
        return (index >> laneBits) * packetBytes
                + offsets[field]
                + (index & (lanes - 1)) * sizes[field];
    }

    @SuppressWarnings("MustBeClosedChecker") // The next reallocation closes it, or close does.
    private void reallocate(long bytes, long used) {
        Arena next = Arena.ofShared();
        MemorySegment larger = NativeMemory.allocate(next, bytes, ALIGNMENT);
        MemorySegment.copy(memory, 0, larger, 0, used);
        arena.close();
        arena = next;
        memory = larger;
    }

    private static long sizeOf(Class<?> type) {
        return LAYOUTS.stream()
                .filter(layout -> layout.carrier() == type)
                .findFirst()
                .orElseThrow(
                        () ->
                                new IllegalArgumentException(
                                        "A field must be primitive, not " + type))
                .byteSize();
    }
}
