package org.ragnavoxel.examples.game;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.PrintStream;

/** What a run of the game in this JVM printed and returned. */
record GameRun(int status, String out, String err) {
    static GameRun of(String... args) {
        var out = new ByteArrayOutputStream();
        var err = new ByteArrayOutputStream();
        int status =
                Main.run(
                        args, new PrintStream(out, true, UTF_8), new PrintStream(err, true, UTF_8));
        return new GameRun(status, out.toString(UTF_8), err.toString(UTF_8));
    }
}
