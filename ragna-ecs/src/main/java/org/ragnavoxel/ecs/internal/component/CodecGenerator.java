package org.ragnavoxel.ecs.internal.component;

import static java.lang.classfile.ClassFile.ACC_PUBLIC;
import static org.ragnavoxel.ecs.internal.component.HiddenClass.describe;

import java.lang.classfile.ClassBuilder;
import java.lang.classfile.CodeBuilder;
import java.lang.foreign.MemorySegment;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.util.List;
import org.ragnavoxel.core.internal.memory.Unchecked;

/** Writes the {@link Codec} of one component. */
final class CodecGenerator {
    // The locals of read and write.
    private static final int MEMORY = 1;
    private static final int OFFSET = 2;
    private static final int CAPACITY = 4;
    private static final int ROW = 5;
    private static final int VALUE = 6;

    private final HiddenClass hidden = new HiddenClass();
    private final List<Member> members;
    private final MethodHandle factory;

    private CodecGenerator(List<Member> members, MethodHandle factory) {
        this.members = members;
        this.factory = factory;
    }

    static Codec generate(Class<?> type, List<Member> members, MethodHandle factory) {
        CodecGenerator generator = new CodecGenerator(members, factory);
        return generator.hidden.define(
                MethodHandles.lookup(), Codec.class, type.getName(), generator::methods);
    }

    private void methods(ClassBuilder type) {
        var read = describe(Object.class, MemorySegment.class, long.class, int.class, int.class);
        type.withMethodBody("read", read, ACC_PUBLIC, this::read);
        var write =
                describe(
                        void.class,
                        MemorySegment.class,
                        long.class,
                        int.class,
                        int.class,
                        Object.class);
        type.withMethodBody("write", write, ACC_PUBLIC, this::write);
        type.withMethodBody("copy", describe(Object.class, Object.class), ACC_PUBLIC, this::copy);
    }

    private void read(CodeBuilder code) {
        hidden.gather(
                code,
                members,
                factory,
                VALUE,
                field -> {
                    PrimitiveType primitive = members.get(field).primitive();
                    pushCell(code, primitive);
                    SegmentCode.get(code, primitive);
                });
        code.aload(VALUE).areturn();
    }

    private void write(CodeBuilder code) {
        var segment = describe(MemorySegment.class, MemorySegment.class);
        code.aload(MEMORY).invokestatic(describe(Unchecked.class), "segment", segment);
        code.astore(MEMORY);
        for (Member member : members) {
            PrimitiveType primitive = member.primitive();
            pushCell(code, primitive);
            hidden.getField(code, member, VALUE);
            SegmentCode.set(code, primitive);
        }
        code.return_();
    }

    private void copy(CodeBuilder code) {
        hidden.gather(
                code, members, factory, 2, field -> hidden.getField(code, members.get(field), 1));
        code.aload(2).areturn();
    }

    /** Pushes the segment, layout and place of the row's cell, and moves on to the next column. */
    private static void pushCell(CodeBuilder code, PrimitiveType primitive) {
        SegmentCode.pushCellInColumn(code, MEMORY, primitive, ROW);
        code.lload(OFFSET).ladd();
        code.iload(CAPACITY)
                .loadConstant(primitive.bytes)
                .invokestatic(
                        describe(PrimitiveType.class),
                        "columnBytes",
                        describe(int.class, int.class, int.class))
                .i2l()
                .lload(OFFSET)
                .ladd()
                .lstore(OFFSET);
    }
}
