package org.ragnavoxel.ecs.data;

import java.util.Arrays;

/** Writes the numbers, texts and blobs of {@link EntityFormat} and of a {@link CompactCodec}. */
class ByteOutput {
    byte[] bytes = new byte[32];
    int size;

    /** Writes seven bits a byte, lowest first, with the top bit set while more follow. */
    final void number(long unsigned) {
        room(10);
        long rest = unsigned;
        for (; (rest & ~0x7FL) != 0; rest >>>= 7) {
            bytes[size++] = (byte) (rest | 0x80);
        }
        bytes[size++] = (byte) rest;
    }

    /** Writes a number with its sign in the lowest bit. */
    final void signed(long whole) {
        number(whole << 1 ^ whole >> 63);
    }

    /** Writes each half as a number, which is shorter where both are small. */
    final void halves(long both) {
        number(both & 0xFFFFFFFFL);
        number(both >>> Integer.SIZE);
    }

    /** Writes UTF-16 units, since UTF-8 would lose half of a surrogate pair. */
    final void text(String text) {
        number(text.length());
        for (int i = 0; i < text.length(); i++) {
            number(text.charAt(i));
        }
    }

    final void blob(byte[] blob) {
        number(blob.length);
        room(blob.length);
        System.arraycopy(blob, 0, bytes, size, blob.length);
        size += blob.length;
    }

    /** Writes the lowest bytes of a value, lowest first. */
    final void fixed(long value, int count) {
        room(count);
        for (int i = 0; i < count; i++) {
            bytes[size++] = (byte) (value >> (Byte.SIZE * i));
        }
    }

    final byte[] toArray() {
        return Arrays.copyOf(bytes, size);
    }

    private void room(int count) {
        if (bytes.length - size < count) {
            long grown = 2L * size + count;
            if (grown >= Integer.MAX_VALUE) {
                throw new EntityDataException("The data takes more than 1 GiB");
            }
            bytes = Arrays.copyOf(bytes, (int) grown);
        }
    }
}
