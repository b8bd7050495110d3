package org.ragnavoxel.ecs.internal.run;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.ecs.internal.storage.ArchetypeChunk;
import org.ragnavoxel.ecs.internal.storage.EntityTable;
import org.ragnavoxel.ecs.internal.storage.Slot;

/**
 * One strand of work on a world: the main thread, a system with declared access, or a task of a
 * parallel iteration. It has its own commands and its own stack of iterations.
 */
public final class Context {
    /** Whose strand it is. */
    enum Role {
        MAIN,
        SYSTEM,
        TASK,
        /** Stands for every thread that takes no part in the running parallel section. */
        OUTSIDER
    }

    public final CommandBuffer commands;

    /** The systems whose loops it is fusing, if it is, and the one whose turn it is. */
    private FusedSystem @Nullable [] fused;

    public int turn;

    /** Those of the running system, if there is one. */
    public @Nullable Bookmarks bookmarks;

    /** What a strand on a worker exits, since the thread that forked it has claimed the world. */
    final Claim claim = new Claim(null);

    final Role role;
    @Nullable Permissions permissions;
    private final Contexts contexts;
    private Visit[] visits = new Visit[0];
    private int depth;

    /** The thread that is running it as a strand, if one is. */
    @Nullable Thread thread;

    Context(Contexts contexts, Role role, CommandBuffer commands) {
        this.contexts = contexts;
        this.role = role;
        this.commands = commands;
    }

    /** A system whose loop runs among others: its name, and the context that has its commands. */
    public record FusedSystem(String name, Context context) {}

    /** Where a command that is recorded now belongs. */
    public CommandBuffer recorder() {
        return fused == null ? commands : fused[turn].context.commands;
    }

    /** Until this is undone with null, it stands for some systems that keep to their own rows. */
    public void fuse(FusedSystem @Nullable [] systems) {
        fused = systems;
        turn = 0;
    }

    boolean isFused() {
        return fused != null;
    }

    /** Other loops are part way through the world, so any other row may be ahead or behind. */
    public void checkNotFused(String action) {
        if (fused != null) {
            throw new IllegalStateException(
                    ("System \"%s\" was added with addLoop, so it has only the rows that it is given"
                                    + " and cannot %s. Use commands(), or add it with Scheduler.add.")
                            .formatted(fused[turn].name, action));
        }
    }

    Context newTask() {
        return new Context(contexts, Role.TASK, new CommandBuffer());
    }

    /** Begins an iteration, under a {@link Claim}. Every call is paired with {@link #exit}. */
    public Visit enter() {
        if (depth == visits.length) {
            visits = Arrays.copyOf(visits, depth + 1);
            visits[depth] = new Visit(this, contexts.storage);
        }
        contexts.hold(this);
        return visits[depth++];
    }

    /** Makes the outer iterations write their mirrors back, for other threads or for stamps. */
    public void storeOuter() {
        for (int i = depth - 2; i >= 0; i--) {
            visits[i].storeAll();
        }
    }

    /** Makes all its iterations write their mirrors back. */
    public void storeAll() {
        for (int i = depth - 1; i >= 0; i--) {
            visits[i].storeAll();
        }
    }

    /** Shows the outer iterations what other threads wrote since {@link #storeOuter}. */
    public void loadOuter() {
        for (int i = depth - 2; i >= 0; i--) {
            visits[i].loadAll();
            visits[i].overlap.noteIteration();
        }
    }

    public void exit() {
        depth--;
        contexts.release(this);
    }

    /** The nearest of the outer iterations that is at a chunk's first rows. */
    @Nullable Visit outerVisitOf(int chunkId) {
        for (int i = depth - 2; i >= 0; i--) {
            if (visits[i].isAt(chunkId) && !visits[i].isAtNewRows()) {
                return visits[i];
            }
        }
        return null;
    }

    /** Tells the outer iterations at a chunk that a nested one has come to it. */
    void noteNestedVisit(int chunkId) {
        for (int i = depth - 2; i >= 0; i--) {
            if (visits[i].isAt(chunkId)) {
                visits[i].overlap.noteIteration();
            }
        }
    }

    /** Brings one entity's component up to date in its chunk, before it is read from there. */
    public void beforeRead(Class<?> type, int location) {
        checkNotFused("get a component");
        checkRead(type);
        for (int i = depth - 1; i >= 0; i--) {
            if (visits[i].isAt(EntityTable.chunkOf(location))) {
                visits[i].storeRow(visits[i].slot(type), EntityTable.rowOf(location));
            }
        }
    }

    /** Shows the running iterations what was written into the chunk. */
    public void afterWrite(ArchetypeChunk chunk, Slot slot, int row, @Nullable Object value) {
        for (int i = 0; i < depth; i++) {
            if (visits[i].isAt(chunk.id)) {
                visits[i].loadRow(slot, row);
                visits[i].overlap.noteSet(slot, row, value);
            }
        }
    }

    /** Whether some writes are forbidden here. */
    boolean restricted() {
        return permissions != null || role == Role.TASK;
    }

    public void checkRead(Class<?> type) {
        if (permissions != null) {
            permissions.checkRead(type);
        }
    }

    public void checkWrite(Class<?> type) {
        if (permissions != null) {
            permissions.checkWrite(type);
        }
    }

    public void checkWrite(ArchetypeChunk chunk, Class<?> type) {
        checkWrite(type);
        if (!owns(chunk)) {
            throw new IllegalStateException(
                    "A parallel callback may write only its own chunk, but "
                            + type.getName()
                            + " changed in another. Use commands().add for other entities.");
        }
    }

    /** Checks a write to an entity that is named by its handle. */
    public void checkSet(ArchetypeChunk chunk, Class<?> type) {
        checkNotFused("set a component");
        checkWrite(chunk, type);
    }

    public boolean mayWrite(ArchetypeChunk chunk, Class<?> type) {
        return (permissions == null || permissions.mayWrite(type)) && owns(chunk);
    }

    public void checkMayCreate() {
        checkNotFused("create an entity");
        if (permissions != null) {
            throw new IllegalStateException(
                    "System \""
                            + permissions.system()
                            + "\" declares its Access and may run beside others, so it must"
                            + " create entities through commands()");
        }
    }

    private boolean owns(ArchetypeChunk chunk) {
        return role != Role.TASK || visits[0].isAt(chunk.id);
    }
}
