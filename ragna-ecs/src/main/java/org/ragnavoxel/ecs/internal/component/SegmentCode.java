package org.ragnavoxel.ecs.internal.component;

import static org.ragnavoxel.ecs.internal.component.HiddenClass.describe;

import java.lang.classfile.CodeBuilder;
import java.lang.constant.ClassDesc;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;

/** The bytecode that reads and writes one cell of a memory segment. */
final class SegmentCode {
    private static final ClassDesc SEGMENT = describe(MemorySegment.class);

    private SegmentCode() {}

    /** Pushes a segment, a layout and a row's offset, to which the caller adds the column's. */
    static void pushCellInColumn(CodeBuilder code, int segment, PrimitiveType type, int row) {
        String constant = "JAVA_" + type + (type.bytes > 1 ? "_UNALIGNED" : "");
        code.aload(segment)
                .getstatic(describe(ValueLayout.class), constant, describe(layout(type)));
        code.iload(row).i2l().loadConstant((long) type.bytes).lmul();
    }

    /** Replaces the cell on the stack with its value. */
    static void get(CodeBuilder code, PrimitiveType type) {
        code.invokeinterface(SEGMENT, "get", describe(type.type, layout(type), long.class));
    }

    /** Stores the value on the stack in the cell below it. */
    static void set(CodeBuilder code, PrimitiveType type) {
        code.invokeinterface(
                SEGMENT, "set", describe(void.class, layout(type), long.class, type.type));
    }

    private static Class<?> layout(PrimitiveType primitive) {
        return switch (primitive) {
            case BOOLEAN -> ValueLayout.OfBoolean.class;
            case BYTE -> ValueLayout.OfByte.class;
            case SHORT -> ValueLayout.OfShort.class;
            case CHAR -> ValueLayout.OfChar.class;
            case INT -> ValueLayout.OfInt.class;
            case FLOAT -> ValueLayout.OfFloat.class;
            case LONG -> ValueLayout.OfLong.class;
            case DOUBLE -> ValueLayout.OfDouble.class;
        };
    }
}
