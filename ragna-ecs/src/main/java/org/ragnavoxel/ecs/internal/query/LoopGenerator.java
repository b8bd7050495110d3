package org.ragnavoxel.ecs.internal.query;

import static java.lang.constant.ConstantDescs.CD_boolean;
import static java.lang.constant.ConstantDescs.INIT_NAME;
import static java.lang.constant.ConstantDescs.MTD_void;
import static org.ragnavoxel.ecs.internal.component.HiddenClass.describe;

import java.lang.classfile.ClassFile;
import java.lang.classfile.CodeBuilder;
import java.lang.classfile.Label;
import java.lang.classfile.TypeKind;
import java.lang.constant.ClassDesc;
import java.lang.constant.MethodTypeDesc;
import java.lang.invoke.MethodHandles;
import java.util.Arrays;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.ecs.internal.component.ComponentType;
import org.ragnavoxel.ecs.internal.component.HiddenClass;
import org.ragnavoxel.ecs.internal.component.Member;
import org.ragnavoxel.ecs.internal.component.PrimitiveType;
import org.ragnavoxel.ecs.internal.run.Overlap;
import org.ragnavoxel.ecs.internal.storage.ArchetypeChunk;

/** Writes a {@link RowLoop}: for each row, gather the terms, call back, and scatter them. */
final class LoopGenerator {
    // The parameters of run.
    private static final int CALLBACK = 1;
    private static final int ARRAYS = 2;
    private static final int ROWS = 3;
    private static final int OVERLAP = 4;
    private static final int CHUNK = 5;

    private static final MethodTypeDesc RESOLVE =
            describe(
                    Object.class,
                    ComponentType.class,
                    int.class,
                    Object.class,
                    Object.class,
                    Object.class);

    private final HiddenClass hidden;
    private final CodeBuilder code;
    private final Signature signature;
    private final List<Term> terms;
    private final boolean listed;

    /** Null for a loop over mirrors. */
    private final @Nullable List<Integer> offsets;

    private final BufferCode inPlace;

    // Locals.
    private final int[][] columns;
    private final int[][] cells;
    private final int[] values;
    private final int row;
    private int indices;
    private int entityTable;

    private LoopGenerator(HiddenClass hidden, CodeBuilder code, RowLoop.Key key) {
        this.hidden = hidden;
        this.code = code;
        signature = key.signature();
        terms = key.terms();
        listed = key.listed();
        offsets = key.offsets();
        columns = new int[terms.size()][];
        cells = new int[terms.size()][];
        values = new int[terms.size()];
        row = code.allocateLocal(TypeKind.INT);
        inPlace = new BufferCode(code, CHUNK, row);
    }

    static RowLoop generate(Class<?> callback, RowLoop.Key key) {
        HiddenClass hidden = new HiddenClass();
        return hidden.define(
                MethodHandles.lookup(),
                RowLoop.class,
                callback.getName(),
                type ->
                        type.withMethodBody(
                                "run",
                                describe(
                                        void.class,
                                        Object.class,
                                        Object[].class,
                                        int.class,
                                        Overlap.class,
                                        ArchetypeChunk.class),
                                ClassFile.ACC_FINAL,
                                code -> new LoopGenerator(hidden, code, key).write()));
    }

    private void write() {
        unpackArrays();
        if (offsets != null) {
            // The JIT must know that a row plus an offset cannot overflow.
            code.iload(ROWS).loadConstant(ComponentType.CHUNK_BYTES - 1).iand().istore(ROWS);
            if (signature.entity() != null) {
                inPlace.prepare(PrimitiveType.INT);
            }
            forEachCell(
                    _ -> true, (term, field) -> inPlace.prepare(member(term, field).primitive()));
        }
        Label end = code.newLabel();
        int list = listed ? unpack(RowLoop.LIST, int[].class) : -1;
        int counter = listed ? code.allocateLocal(TypeKind.INT) : row;
        code.iconst_0().istore(counter);
        Label start = code.newBoundLabel();
        code.iload(counter).iload(ROWS).if_icmpge(end);
        if (listed) {
            code.aload(list).iload(counter).iaload().istore(row);
        }
        // C2 vectorises the loop only if array accesses and field accesses are not interleaved.
        forEachCell(
                _ -> true,
                (term, field) ->
                        loadCell(term, field).storeLocal(kind(term, field), cells[term][field]));
        for (int term = 0; term < terms.size(); term++) {
            gather(term);
        }
        int replaced = code.allocateLocal(TypeKind.REFERENCE);
        code.aload(values[0]).astore(replaced);
        callBack();
        resolveOverlap(replaced);
        forEachCell(
                this::scattered,
                (term, field) -> {
                    hidden.getField(code, member(term, field), values[term]);
                    code.storeLocal(kind(term, field), cells[term][field]);
                });
        forEachCell(this::scattered, this::storeCell);
        if (signature.updates() && !terms.getFirst().component().split()) {
            pushCell(0, 0).aload(values[0]).aastore();
        }
        code.iinc(counter, 1).goto_(start).labelBinding(end).return_();
    }

    private void unpackArrays() {
        if (signature.entity() != null) {
            indices = offsets == null ? unpack(RowLoop.INDICES, int[].class) : -1;
            entityTable = unpack(RowLoop.ENTITY_TABLE, long[].class);
        }
        int next = RowLoop.FIRST_TERM;
        for (int term = 0; term < terms.size(); term++) {
            ComponentType component = terms.get(term).component();
            values[term] = code.allocateLocal(TypeKind.REFERENCE);
            columns[term] = new int[terms.get(term).arrays()];
            for (int i = 0; i < columns[term].length; i++) {
                Class<?> type =
                        component.split()
                                ? component.members.get(i).primitive().arrayType()
                                : Object[].class;
                // In place, a split column has its offset here instead of a local.
                columns[term][i] =
                        offsets != null && component.split()
                                ? offsets.get(next - RowLoop.FIRST_TERM)
                                : unpack(next, type);
                next++;
            }
            cells[term] = new int[component.split() ? columns[term].length : 0];
            for (int field = 0; field < cells[term].length; field++) {
                cells[term][field] = code.allocateLocal(kind(term, field));
            }
        }
    }

    private int unpack(int place, Class<?> type) {
        int local = code.allocateLocal(TypeKind.REFERENCE);
        code.aload(ARRAYS).loadConstant(place).aaload().checkcast(describe(type)).astore(local);
        return local;
    }

    private void gather(int term) {
        ComponentType component = terms.get(term).component();
        if (!terms.get(term).present()) {
            code.aconst_null().astore(values[term]);
        } else if (component.split()) {
            gatherCells(term, values[term]);
        } else {
            pushCell(term, 0).aaload().astore(values[term]);
        }
    }

    private void callBack() {
        code.aload(CALLBACK).checkcast(describe(signature.callback()));
        Class<?> entity = signature.entity();
        if (entity != null) {
            int index = code.allocateLocal(TypeKind.INT);
            if (offsets == null) {
                code.aload(indices).iload(row).iaload();
            } else {
                inPlace.load(PrimitiveType.INT, 0);
            }
            code.istore(index).new_(describe(entity)).dup().iload(index);
            code.aload(entityTable).iload(index).laload();
            code.loadConstant(Integer.SIZE).lushr().l2i();
            code.invokespecial(
                    describe(entity), INIT_NAME, describe(void.class, int.class, int.class));
        }
        Arrays.stream(values).forEach(code::aload);
        Class<?>[] parameters = new Class<?>[values.length + (entity == null ? 0 : 1)];
        Arrays.fill(parameters, Object.class);
        if (!signature.updates()) {
            code.invokeinterface(
                    describe(signature.callback()), "accept", describe(void.class, parameters));
            return;
        }
        code.invokeinterface(
                describe(signature.callback()), "apply", describe(Object.class, parameters));
        hidden.pushClass(code, terms.getFirst().component().type);
        code.invokestatic(
                describe(ComponentType.class),
                "checkReplacement",
                describe(Object.class, Object.class, Class.class));
        code.astore(values[0]);
    }

    /** Where the callback also wrote to this chunk in another way, settles what is to be stored. */
    private void resolveOverlap(int replaced) {
        int before = code.allocateLocal(TypeKind.REFERENCE);
        int now = code.allocateLocal(TypeKind.REFERENCE);
        ClassDesc overlap = describe(Overlap.class);
        Label done = code.newLabel();
        code.aload(OVERLAP).getfield(overlap, "happened", CD_boolean).ifeq(done);
        for (int i = 0; i < terms.size(); i++) {
            int term = i;
            ComponentType component = terms.get(term).component();
            if (component.split() && terms.get(term).present() && scattered(term)) {
                gatherCells(term, before);
                hidden.gather(
                        code, component, offsets != null, now, field -> loadCell(term, field));
            } else if (term == 0 && signature.updates()) {
                code.aload(replaced).astore(before);
                pushCell(0, 0).aaload().astore(now);
            } else {
                continue;
            }
            code.aload(OVERLAP);
            hidden.push(code, component, describe(ComponentType.class));
            code.iload(row).aload(before).aload(now).aload(values[term]);
            code.invokevirtual(overlap, "resolve", RESOLVE).astore(values[term]);
        }
        code.aload(OVERLAP).invokevirtual(overlap, "clear", MTD_void).labelBinding(done);
    }

    private void gatherCells(int term, int local) {
        hidden.gather(
                code,
                terms.get(term).component(),
                offsets != null,
                local,
                field -> code.loadLocal(kind(term, field), cells[term][field]));
    }

    private boolean scattered(int term) {
        return terms.get(term).mutated() || (term == 0 && signature.updates());
    }

    /** Writes code for each field of the chosen terms that are split and present. */
    private void forEachCell(IntPredicate chosen, BiConsumer<Integer, Integer> action) {
        for (int term = 0; term < terms.size(); term++) {
            for (int field = 0; field < cells[term].length && chosen.test(term); field++) {
                action.accept(term, field);
            }
        }
    }

    private CodeBuilder loadCell(int term, int field) {
        if (offsets == null) {
            return pushCell(term, field).arrayLoad(kind(term, field));
        }
        inPlace.load(member(term, field).primitive(), columns[term][field]);
        return code;
    }

    private void storeCell(int term, int field) {
        TypeKind kind = kind(term, field);
        if (offsets == null) {
            pushCell(term, field).loadLocal(kind, cells[term][field]).arrayStore(kind);
            return;
        }
        inPlace.store(member(term, field).primitive(), columns[term][field], cells[term][field]);
    }

    private CodeBuilder pushCell(int term, int field) {
        return code.aload(columns[term][field]).iload(row);
    }

    private Member member(int term, int field) {
        return terms.get(term).component().members.get(field);
    }

    private TypeKind kind(int term, int field) {
        return TypeKind.from(member(term, field).primitive().type);
    }
}
