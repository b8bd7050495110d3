package org.ragnavoxel.world;

import static java.nio.charset.StandardCharsets.UTF_8;

/**
 * Why voxels changed. A game or a plugin makes its own causes, to tell its edits from others.
 * Immutable.
 *
 * @param name 1 to 64 characters
 * @param isConsequence whether the change follows by itself from what was done earlier, as falling
 *     sand does. It then starts no undo step and ends no redo: it joins its author's last step.
 * @param isFlow whether the change only moves loose matter, such as sand or a liquid, that has a
 *     motion of its own. Physics then breaks nothing off because of it.
 */
public record Cause(String name, boolean isConsequence, boolean isFlow) {
    private static final int MAX_NAME_LENGTH = 64;

    /** The cause of every edit that names no other. */
    public static final Cause EDIT = of("edit");

    /** The cause of what {@link VoxelWorld#undo} changes. */
    public static final Cause UNDO = of("undo");

    /** The cause of what {@link VoxelWorld#redo} changes. */
    public static final Cause REDO = of("redo");

    /** Checks the name. */
    public Cause {
        if (name.isEmpty()
                || name.length() > MAX_NAME_LENGTH
                || !UTF_8.newEncoder().canEncode(name)) {
            throw new IllegalArgumentException(
                    "A cause's name is 1 to %d whole Unicode characters, not '%s'"
                            .formatted(MAX_NAME_LENGTH, name));
        }
    }

    /** Returns the cause of something that an author chose to do. */
    public static Cause of(String name) {
        return new Cause(name, false, false);
    }

    /** Returns the cause of something that {@linkplain #isConsequence follows by itself}. */
    public static Cause consequence(String name) {
        return new Cause(name, true, false);
    }

    /** Returns the cause of a consequence that is a {@linkplain #isFlow flow}. */
    public static Cause flow(String name) {
        return new Cause(name, true, true);
    }
}
