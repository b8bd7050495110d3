package org.ragnavoxel.ecs.internal.query;

import static org.ragnavoxel.ecs.internal.component.HiddenClass.describe;

import java.lang.classfile.CodeBuilder;
import java.lang.classfile.TypeKind;
import java.lang.constant.MethodTypeDesc;
import java.nio.ByteBuffer;
import java.nio.DoubleBuffer;
import java.nio.FloatBuffer;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import org.ragnavoxel.ecs.internal.component.PrimitiveType;
import org.ragnavoxel.ecs.internal.storage.ArchetypeChunk;
import org.ragnavoxel.ecs.internal.storage.ChunkBuffers;

/**
 * The bytecode that reads and writes a row's cells in place. With constant offsets in one buffer,
 * the JIT sees that the columns do not overlap, and can vectorise the loop.
 */
final class BufferCode {
    private final CodeBuilder code;
    private final int chunk;
    private final int row;

    /** The local of each class of buffer. */
    private final Map<Class<?>, Integer> buffers = new HashMap<>();

    /** Takes the locals of the chunk and the row. */
    BufferCode(CodeBuilder code, int chunk, int row) {
        this.code = code;
        this.chunk = chunk;
        this.row = row;
    }

    /** Fetches the buffer for a type of cell, before the loop. */
    void prepare(PrimitiveType type) {
        Class<?> buffer = bufferOf(type);
        if (!buffers.containsKey(buffer)) {
            String name = buffer == ByteBuffer.class ? "bytes" : type.type.getName() + "s";
            buffers.put(buffer, code.allocateLocal(TypeKind.REFERENCE));
            code.aload(chunk)
                    .invokevirtual(
                            describe(ArchetypeChunk.class),
                            "buffers",
                            MethodTypeDesc.of(describe(ChunkBuffers.class)))
                    .invokevirtual(
                            describe(ChunkBuffers.class), name, MethodTypeDesc.of(describe(buffer)))
                    .astore(localOf(type));
        }
    }

    /** Pushes the cell of the column at an offset. */
    void load(PrimitiveType type, int offset) {
        pushCell(type, offset);
        code.invokevirtual(
                describe(bufferOf(type)), "get" + suffix(type), describe(cellOf(type), int.class));
    }

    /** Stores a local in the cell of the column at an offset. */
    void store(PrimitiveType type, int offset, int local) {
        Class<?> buffer = bufferOf(type);
        pushCell(type, offset);
        code.loadLocal(TypeKind.from(type.type), local)
                .invokevirtual(
                        describe(buffer),
                        "put" + suffix(type),
                        describe(buffer, int.class, cellOf(type)))
                .pop();
    }

    private void pushCell(PrimitiveType type, int offset) {
        code.aload(localOf(type)).iload(row);
        if (bufferOf(type) == ByteBuffer.class) {
            code.loadConstant(type.bytes).imul().loadConstant(offset).iadd();
        } else {
            code.loadConstant(offset / type.bytes).iadd();
        }
    }

    private int localOf(PrimitiveType type) {
        return Objects.requireNonNull(buffers.get(bufferOf(type)));
    }

    private static Class<?> bufferOf(PrimitiveType type) {
        return switch (type) {
            case FLOAT -> FloatBuffer.class;
            case DOUBLE -> DoubleBuffer.class;
            default -> ByteBuffer.class;
        };
    }

    private static Class<?> cellOf(PrimitiveType type) {
        return type.arrayType().componentType();
    }

    private static String suffix(PrimitiveType type) {
        return switch (type) {
            case SHORT -> "Short";
            case CHAR -> "Char";
            case INT -> "Int";
            case LONG -> "Long";
            default -> "";
        };
    }
}
