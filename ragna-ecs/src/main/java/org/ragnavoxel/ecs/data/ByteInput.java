package org.ragnavoxel.ecs.data;

import java.util.Arrays;

/** Reads what a {@link ByteOutput} wrote. No length may exceed what is left. */
class ByteInput {
    private final byte[] bytes;
    private int at;

    ByteInput(byte[] bytes) {
        this.bytes = bytes;
    }

    final int left() {
        return bytes.length - at;
    }

    final long number() {
        long number = 0;
        for (int shift = 0; shift < Long.SIZE; shift += 7) {
            need(1);
            byte next = bytes[at++];
            number |= (next & 0x7FL) << shift;
            if (next >= 0) {
                return number;
            }
        }
        throw damaged("a number does not end");
    }

    final long upTo(long limit) {
        long number = number();
        if (number < 0 || number > limit) {
            throw damaged("a number is out of range");
        }
        return number;
    }

    /** Reads how many items follow, each of at least a byte. */
    final int length() {
        int length = (int) upTo(Integer.MAX_VALUE);
        need(length);
        return length;
    }

    final long signed() {
        long zigzag = number();
        return zigzag >>> 1 ^ -(zigzag & 1);
    }

    final long halves() {
        return upTo(0xFFFFFFFFL) | upTo(0xFFFFFFFFL) << Integer.SIZE;
    }

    final String text() {
        char[] units = new char[length()];
        for (int i = 0; i < units.length; i++) {
            units[i] = (char) upTo(Character.MAX_VALUE);
        }
        return new String(units);
    }

    final byte[] blob() {
        int length = length();
        at += length;
        return Arrays.copyOfRange(bytes, at - length, at);
    }

    final long fixed(int count) {
        need(count);
        long value = 0;
        for (int i = 0; i < count; i++) {
            value |= (bytes[at++] & 0xFFL) << (Byte.SIZE * i);
        }
        return value;
    }

    final EntityDataException damaged(String how) {
        return new EntityDataException("The bytes are damaged at offset " + at + ": " + how);
    }

    private void need(int count) {
        if (left() < count) {
            throw damaged("they end too soon");
        }
    }
}
