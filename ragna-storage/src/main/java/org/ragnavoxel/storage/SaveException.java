package org.ragnavoxel.storage;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;

/**
 * A save was refused or could not be used. The message is one line that a player can be shown. Any
 * thread may read it.
 */
public final class SaveException extends UncheckedIOException {
    private static final long serialVersionUID = 1;

    /** What went wrong. Later releases may add constants, so give a {@code switch} a default. */
    public enum Reason {
        /** Another process, or another store in this one, has the save open. */
        IN_USE,
        /** The path holds something other than a save. */
        NOT_A_SAVE,
        /**
         * The system cannot hold files under the path, or a rescue or a backup was not given a new
         * folder.
         */
        BAD_PATH,
        /** A later version of the engine wrote the save. */
        NEWER_FORMAT,
        /** The save was made with another seed. */
        OTHER_SEED,
        /** The save was made with another generator or version, or over other terrain. */
        OTHER_GENERATOR,
        /** The save holds a world of another size. */
        OTHER_SIZE,
        /** The save holds a material that the palette lacks. */
        MISSING_MATERIAL,
        /** A file or a chunk is not as it was written. */
        DAMAGED,
        /** The disk refused a read or a write, the save is read-only, or a library did not load. */
        IO
    }

    /** What went wrong. */
    private final Reason reason;

    private SaveException(Reason reason, String message, IOException cause) {
        super(message, cause);
        this.reason = reason;
    }

    /** Returns what went wrong. */
    public Reason reason() {
        return reason;
    }

    static SaveException of(Reason reason, String message) {
        return new SaveException(reason, message, new IOException(message));
    }

    static SaveException damaged(Path folder, String problem) {
        return of(Reason.DAMAGED, "The save %s is damaged: %s".formatted(folder, problem));
    }

    /** Makes "Cannot {@code verb} the save". */
    static SaveException io(Path folder, String verb, IOException cause) {
        return new SaveException(
                Reason.IO,
                "Cannot %s the save %s: %s".formatted(verb, folder, describe(cause)),
                cause);
    }

    private static String describe(IOException failure) {
        return switch (failure) {
            case AccessDeniedException e -> "no permission for " + e.getFile();
            case NoSuchFileException e -> e.getFile() + " is missing";
            case FileSystemException e when e.getReason() == null -> e.toString();
            default -> failure.getMessage() == null ? failure.toString() : failure.getMessage();
        };
    }
}
