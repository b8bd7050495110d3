package org.ragnavoxel.ecs.internal.storage;

import static org.ragnavoxel.ecs.internal.component.HiddenClass.describe;

import java.lang.classfile.ClassFile;
import java.lang.classfile.CodeBuilder;
import java.lang.classfile.Label;
import java.lang.classfile.TypeKind;
import java.lang.constant.ClassDesc;
import java.lang.constant.MethodTypeDesc;
import java.lang.foreign.MemorySegment;
import java.lang.invoke.MethodHandles;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import org.ragnavoxel.ecs.internal.component.Codec;
import org.ragnavoxel.ecs.internal.component.ComponentType;
import org.ragnavoxel.ecs.internal.component.HiddenClass;
import org.ragnavoxel.ecs.internal.component.PrimitiveType;
import org.ragnavoxel.ecs.internal.component.SegmentCode;

/**
 * Writes {@link RowMover}s and {@link RowFiller}s. An archetype's layout follows from the order of
 * its components alone, so worlds share the code, and the JIT's work on it.
 */
final class RowGenerator {
    /** A class takes about a millisecond to make, so rare recipes and transitions get none. */
    static final int USES_BEFORE_GENERATING = 2048;

    /**
     * Not far beyond this many columns and components, the JIT gives up inlining the accesses and a
     * loop is faster.
     */
    private static final int MAX_COLUMNS = 64;

    private static final ClassDesc CHUNK = describe(ArchetypeChunk.class);

    // The parameters of move and of fill.
    private static final int FROM = 1;
    private static final int FROM_ROW = 2;
    private static final int COMPONENTS = 1;
    private static final int INDEX = 2;
    private static final int TO = 3;
    private static final int TO_ROW = 4;
    private static final int ADDED = 5;

    private static final ClassValue<Map<Key, Object>> GENERATED =
            new ClassValue<>() {
                @Override
                protected Map<Key, Object> computeValue(Class<?> owner) {
                    return new ConcurrentHashMap<>();
                }
            };

    private record Key(Class<?> base, List<ComponentType> from, List<ComponentType> to) {
        /** The class that the code is kept with: one of the game's, where there is one. */
        Class<?> owner() {
            List<ComponentType> longer = from.size() > to.size() ? from : to;
            for (ComponentType component : longer.reversed()) {
                // The JDK's own classes have no loader, and would keep the game's for ever.
                if (component.type.getClassLoader() != null) {
                    return component.type;
                }
            }
            return base;
        }
    }

    private final HiddenClass hidden;
    private final CodeBuilder code;
    private final int toMemory;

    private RowGenerator(HiddenClass hidden, CodeBuilder code) {
        this.hidden = hidden;
        this.code = code;
        toMemory = memoryOf(TO);
    }

    static boolean suits(Archetype target) {
        return target.columnTypes.length + target.slots.length <= MAX_COLUMNS;
    }

    static RowMover mover(Transition way) {
        return generate(
                RowMover.class,
                new Key(RowMover.class, way.source.components(), way.target.components()),
                "move",
                describe(
                        void.class,
                        ArchetypeChunk.class,
                        int.class,
                        ArchetypeChunk.class,
                        int.class,
                        Object.class),
                generator -> generator.move(way));
    }

    static RowFiller filler(Archetype target, Slot[] arguments) {
        List<ComponentType> given = Arrays.stream(arguments).map(slot -> slot.component).toList();
        return generate(
                RowFiller.class,
                new Key(RowFiller.class, given, target.components()),
                "fill",
                describe(boolean.class, Object[].class, int.class, ArchetypeChunk.class, int.class),
                generator -> generator.fill(arguments));
    }

    private static <T> T generate(
            Class<T> base, Key key, String name, MethodTypeDesc type, Consumer<RowGenerator> body) {
        Map<Key, Object> known = GENERATED.get(key.owner());
        if (!known.containsKey(key)) {
            HiddenClass hidden = new HiddenClass();
            Consumer<CodeBuilder> method = code -> body.accept(new RowGenerator(hidden, code));
            known.putIfAbsent(
                    key,
                    hidden.define(
                            MethodHandles.lookup(),
                            base,
                            key.owner().getName(),
                            built ->
                                    built.withMethodBody(name, type, ClassFile.ACC_FINAL, method)));
        }
        return base.cast(known.get(key));
    }

    private void move(Transition way) {
        if (way.added != null) {
            write(way.added, ADDED);
        }
        int fromMemory = memoryOf(FROM);
        for (Transition.Cell cell : way.cells) {
            PrimitiveType bits = cell.bits();
            pushCell(toMemory, bits, cell.to(), TO_ROW);
            pushCell(fromMemory, bits, cell.from(), FROM_ROW);
            SegmentCode.get(code, bits);
            SegmentCode.set(code, bits);
        }
        pushCell(fromMemory, PrimitiveType.INT, 0, FROM_ROW);
        code.loadConstant(ArchetypeChunk.HOLE);
        SegmentCode.set(code, PrimitiveType.INT);

        for (Transition.Pair pair : way.objects) {
            pushObject(TO, pair.to(), TO_ROW);
            pushObject(FROM, pair.from(), FROM_ROW).aaload().aastore();
        }
        for (int column = 0; column < way.source.objectColumns; column++) {
            pushObject(FROM, column, FROM_ROW).aconst_null().aastore();
        }
        code.return_();
    }

    private void fill(Slot[] arguments) {
        Label mismatch = code.newLabel();
        code.aload(COMPONENTS).arraylength().loadConstant(arguments.length).if_icmpne(mismatch);
        int[] values = new int[arguments.length];
        for (int i = 0; i < values.length; i++) {
            values[i] = code.allocateLocal(TypeKind.REFERENCE);
            code.aload(COMPONENTS).loadConstant(i).aaload().dup().astore(values[i]);
            code.invokestatic(
                    describe(ComponentType.class), "keyOf", describe(Class.class, Object.class));
            hidden.pushClass(code, arguments[i].type);
            code.if_acmpne(mismatch);
        }
        for (int i = 0; i < values.length; i++) {
            write(arguments[i], values[i]);
        }
        pushCell(toMemory, PrimitiveType.INT, 0, TO_ROW);
        code.iload(INDEX);
        SegmentCode.set(code, PrimitiveType.INT);
        code.iconst_1().ireturn().labelBinding(mismatch).iconst_0().ireturn();
    }

    /** Writes what {@link Slot#write} does, for the component in a local. */
    private void write(Slot slot, int value) {
        Codec codec = slot.component.codec;
        if (codec == null) {
            pushObject(TO, slot.first, TO_ROW).aload(value).aastore();
            return;
        }
        hidden.push(code, codec, describe(Codec.class));
        code.aload(toMemory).loadConstant((long) slot.offset).loadConstant(slot.capacity);
        code.iload(TO_ROW).aload(value);
        code.invokevirtual(describe(Codec.class), "write", Codec.WRITE);
    }

    /** Returns a new local that holds a chunk's memory. */
    private int memoryOf(int chunk) {
        int local = code.allocateLocal(TypeKind.REFERENCE);
        code.aload(chunk).getfield(CHUNK, "memory", describe(MemorySegment.class)).astore(local);
        return local;
    }

    private void pushCell(int memory, PrimitiveType type, long column, int row) {
        SegmentCode.pushCellInColumn(code, memory, type, row);
        code.loadConstant(column).ladd();
    }

    private CodeBuilder pushObject(int chunk, int column, int row) {
        return code.aload(chunk)
                .loadConstant(column)
                .invokevirtual(CHUNK, "objects", describe(Object[].class, int.class))
                .iload(row);
    }
}
