package org.ragnavoxel.launcher.internal;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Collectors;
import org.lwjgl.sdl.SDLMessageBox;
import org.ragnavoxel.core.internal.os.NativeCache;
import org.ragnavoxel.core.internal.os.UserFolders;

/** Tells the log and the player of a run's first failure. */
final class Failures {
    private static final int COLUMNS = 90;
    private static final int MAX_LINES = 12;

    private final Game game;
    private final GameLog log;
    private final AtomicBoolean reported = new AtomicBoolean();

    /** Opens the log of a process, to add to it if that is another process. */
    Failures(long pid) throws IOException {
        game = Game.ofBundle();
        List<Path> folders = new ArrayList<>();
        folders.add(game.dataFolder(System.getProperties(), System.getenv()).resolve("logs"));
        UserFolders.cache().ifPresent(cache -> folders.add(cache.resolve("logs", game.name())));
        log = GameLog.open(folders, pid, pid != ProcessHandle.current().pid());
    }

    Game game() {
        return game;
    }

    GameLog log() {
        return log;
    }

    /** Returns when the player has closed the message box, or at once where there is no display. */
    void report(String cause, String details) {
        if (reported.getAndSet(true)) {
            return;
        }
        log.addFailure(cause + "\n" + details);
        if (System.getProperty("ragna.headless", "false").equalsIgnoreCase("false")
                && !System.getProperty("ragna.messageBox", "true").equalsIgnoreCase("false")) {
            String where =
                    log.file()
                            .map(file -> "The details are in this file:\n" + wrap(file.toString()))
                            .orElse("No log file could be written.");
            show(game.title() + " has stopped.\n\n" + wrap(cause) + "\n\n" + where);
        }
    }

    private void show(String message) {
        try {
            NativeCache.prepareLwjgl();
            SDLMessageBox.SDL_ShowSimpleMessageBox(
                    SDLMessageBox.SDL_MESSAGEBOX_ERROR, game.title(), message, 0);
        } catch (LinkageError | RuntimeException e) {
            log.add("No message box could be shown: " + e + "\n");
        }
    }

    /** Under X11 a box is as wide as its longest line. */
    static String wrap(String text) {
        String line = "(?m)(?:(.{1,%1$d})(?: |$)|(.{%1$d}))\\R?".formatted(COLUMNS);
        return text.substring(0, Math.min(text.length(), COLUMNS * MAX_LINES))
                .replace('\0', ' ')
                .replaceAll(line, "$1$2\n")
                .lines()
                .limit(MAX_LINES)
                .collect(Collectors.joining("\n"));
    }
}
