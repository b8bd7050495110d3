package org.ragnavoxel.vulkan.internal;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.charset.StandardCharsets;

/** A game in a JVM of its own, which answers each line of its input with a line of its state. */
final class Conversation implements AutoCloseable {
    static final String PREFIX = "state ";

    private final StringBuilder log = new StringBuilder();
    private final Process game;
    private final PrintWriter toGame;
    private final BufferedReader fromGame;

    Conversation(ProcessBuilder java) throws IOException {
        game = java.redirectErrorStream(true).start();
        toGame = new PrintWriter(game.outputWriter(StandardCharsets.UTF_8), true);
        fromGame = game.inputReader(StandardCharsets.UTF_8);
    }

    String ask(String order) throws IOException {
        toGame.println(order);
        for (String line; (line = fromGame.readLine()) != null; log.append(line).append('\n')) {
            if (line.startsWith(PREFIX)) {
                return line.substring(PREFIX.length());
            }
        }
        throw new AssertionError("The game ended:\n" + log);
    }

    /** Returns all else that the game has printed. */
    String log() {
        return log.toString();
    }

    void assertEndsCleanly() throws IOException, InterruptedException {
        toGame.close();
        log.append(fromGame.readAllAsString());
        assertEquals(0, game.waitFor(), log());
        assertTrue(log().contains("validation messages: 0"), log());
    }

    @Override
    public void close() {
        game.destroyForcibly().onExit().join();
    }
}
