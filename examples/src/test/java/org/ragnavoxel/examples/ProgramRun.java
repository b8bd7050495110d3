package org.ragnavoxel.examples;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.PrintStream;

/** What a run of a program in this JVM printed and returned. */
public record ProgramRun(int status, String out, String err) {
    public interface Program {
        int run(String[] args, PrintStream out, PrintStream err);
    }

    public static ProgramRun of(Program program, String... args) {
        var out = new ByteArrayOutputStream();
        var err = new ByteArrayOutputStream();
        int status =
                program.run(
                        args, new PrintStream(out, true, UTF_8), new PrintStream(err, true, UTF_8));
        return new ProgramRun(status, out.toString(UTF_8), err.toString(UTF_8));
    }
}
