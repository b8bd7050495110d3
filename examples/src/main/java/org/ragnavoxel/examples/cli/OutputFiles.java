package org.ragnavoxel.examples.cli;

import java.io.IOException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.ParameterException;

/** Checks the files that a program is to write, before it starts its work. */
public final class OutputFiles {
    private OutputFiles() {}

    /** Refuses two options that name one file, through links too. */
    public static void checkDistinct(
            CommandLine parser,
            String option,
            @Nullable Path file,
            String otherOption,
            @Nullable Path other) {
        if (file != null && other != null && isSame(file, other)) {
            throw new ParameterException(
                    parser, "%s and %s both name %s".formatted(option, otherOption, other));
        }
    }

    /** Only opening a file tells for sure. One that was not there is removed again. */
    public static void checkWritable(CommandLine parser, String option, @Nullable Path file) {
        if (file == null) {
            return;
        }
        try {
            if (!Files.exists(file, LinkOption.NOFOLLOW_LINKS)) {
                Files.delete(Files.createFile(file));
            } else if (!Files.exists(file)
                    || Files.isRegularFile(file)
                    || Files.isDirectory(file)) {
                Files.write(
                        file, new byte[0], StandardOpenOption.CREATE, StandardOpenOption.APPEND);
            }
        } catch (IOException e) {
            String reason =
                    switch (e) {
                        case NoSuchFileException _ -> "No such folder";
                        case FileSystemException other ->
                                Objects.requireNonNullElse(other.getReason(), "Permission denied");
                        default -> e.toString();
                    };
            throw new ParameterException(
                    parser, "%s cannot write '%s': %s".formatted(option, file, reason), e);
        }
    }

    private static boolean isSame(Path a, Path b) {
        try {
            return Files.isSameFile(a, b);
        } catch (IOException _) {
            return a.toAbsolutePath().normalize().equals(b.toAbsolutePath().normalize());
        }
    }
}
