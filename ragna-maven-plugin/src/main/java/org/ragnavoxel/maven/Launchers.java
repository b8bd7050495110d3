package org.ragnavoxel.maven;

import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.ragnavoxel.maven.Platform.Os;

/** The command line that starts a game, as flags for jpackage and as scripts. */
record Launchers(Game game, Layout layout, Os os) {
    /** The script for a terminal, which every bundle has. */
    static final String PLAY = "play";

    private static final String LEAVE_C_LOCALE =
            """
            # In the C locale, Java opens no path that has a letter beyond ASCII.
            case ${LC_ALL:-${LC_CTYPE:-${LANG:-C}}} in C | POSIX) export LC_ALL=C.UTF-8 ;; esac
            """;

    /** Returns the JVM's flags for a player's start, given how to write the app folder. */
    List<String> playerFlags(String app) {
        List<String> flags = flags(app);
        // It runs detached, so that the dead game's window lets go of the screen and the mouse.
        String reporter =
                "\"%s\" --enable-native-access=ALL-UNNAMED %s-cp \"%s\" %s %%p"
                        .formatted(
                                within(app, java(true)),
                                os == Os.MACOS ? "-XstartOnFirstThread " : "",
                                within(app, AppFolder.MAIN_JAR),
                                "org.ragnavoxel.launcher.internal.CrashReporter");
        flags.add("-XX:OnError=" + (os == Os.WINDOWS ? "start \"\" " + reporter : reporter + " &"));
        return flags;
    }

    void writePlayScript() throws IOException {
        List<String> flags = flags(appVariable());
        flags.add("-Dragna.messageBox=false");
        write(layout.root().resolve(os == Os.WINDOWS ? PLAY + ".cmd" : PLAY), flags, false);
    }

    /** Writes what stands in for the launcher of jpackage, which serves its own platform alone. */
    void writePortableLauncher() throws IOException {
        write(layout.script(), playerFlags(appVariable()), true);
        if (os == Os.MACOS) {
            Files.writeString(layout.app().resolveSibling("Info.plist"), propertyList());
        }
    }

    private List<String> flags(String app) {
        List<String> flags = new ArrayList<>();
        if (os == Os.MACOS) {
            flags.add("-XstartOnFirstThread");
        }
        flags.add("-XX:VMOptionsFile=" + within(app, AppFolder.OPTIONS));
        flags.add("-Dragna.assets=" + within(app, AppFolder.ASSETS));
        return flags;
    }

    private void write(Path script, List<String> flags, boolean windowed) throws IOException {
        Path folder = Files.createDirectories(script.resolveSibling(""));
        String app = relative(folder, layout.app());
        String line = flags.stream().map(this::quoted).collect(joining(" "));
        Files.writeString(script, os == Os.WINDOWS ? cmd(app, line, windowed) : sh(app, line));
        script.toFile().setExecutable(true, false);
    }

    private String sh(String app, String flags) {
        return """
            #!/bin/sh
            # Starts the game. JAVA_OPTS adds or overrides JVM flags.
            self=$0
            while [ -L "$self" ]; do
                link=$(readlink "$self")
                case $link in /*) self=$link ;; *) self=${self%%"${self##*/}"}$link ;; esac
            done
            app=$(CDPATH='' cd -P -- "${self%%"${self##*/}"}%s" && pwd) || exit
            %sset -f
            # The JVM refuses a heap below the soft limit.
            soft=
            for flag in $JAVA_OPTS; do
                case $flag in -Xmx*) soft=-XX:SoftMaxHeapSize=${flag#-Xmx} ;; esac
            done
            # shellcheck disable=SC2086 # The variables are lists of flags.
            exec "$app/%s" %s $soft $JAVA_OPTS -jar "$app/%s" "$@"
            """
                .formatted(
                        app,
                        os == Os.LINUX ? LEAVE_C_LOCALE : "",
                        java(false),
                        flags,
                        AppFolder.MAIN_JAR);
    }

    private String cmd(String app, String flags, boolean windowed) {
        return """
            @echo off
            rem Starts the game. JAVA_OPTS adds or overrides JVM flags.
            setlocal
            set "app=%%~dp0%s"
            rem The JVM refuses a heap below the soft limit.
            set "soft="
            set flags=- %%JAVA_OPTS%%
            set "flags=%%flags:"=%%"
            for /f %%%%s in ("%%flags:*-Xmx=%%") do if not "%%%%s"=="-" set "soft=-XX:SoftMaxHeapSize=%%%%s"
            %s"%%app%%\\%s" %s %%soft%% %%JAVA_OPTS%% -jar "%%app%%\\%s" %%*
            """
                .formatted(
                        app,
                        windowed ? "start \"\" " : "",
                        java(windowed),
                        flags,
                        AppFolder.MAIN_JAR)
                .replace("\n", "\r\n");
    }

    private String propertyList() {
        return """
            <?xml version="1.0" encoding="UTF-8"?>
            <plist version="1.0">
            <dict>
              <key>CFBundlePackageType</key><string>APPL</string>
              <key>CFBundleIdentifier</key><string>%s</string>
              <key>CFBundleExecutable</key><string>%s</string>
              <key>CFBundleIconFile</key><string>%2$s.icns</string>
              <key>CFBundleName</key><string>%s</string>
              <key>CFBundleShortVersionString</key><string>%s</string>
              <key>NSHighResolutionCapable</key><true/>
            </dict>
            </plist>
            """
                .formatted(game.identifier(), game.name(), xml(game.title()), xml(game.version()));
    }

    /** Two quotes make one for a Windows program, and leave cmd still within the outer pair. */
    private String quoted(String flag) {
        return '"'
                + (os == Os.WINDOWS
                        ? flag.replace("\"", "\"\"").replace(" %p", " %%p")
                        : flag.replace("\"", "\\\""))
                + '"';
    }

    /** Returns the way from the app folder to the JVM. On Windows, one has no console. */
    private String java(boolean windowed) {
        String program = os != Os.WINDOWS ? "java" : windowed ? "javaw.exe" : "java.exe";
        return relative(layout.app(), layout.runtime().resolve("bin", program));
    }

    private String appVariable() {
        return os == Os.WINDOWS ? "%app%" : "$app";
    }

    private String within(String folder, String name) {
        return folder + separator() + name;
    }

    private String relative(Path from, Path to) {
        return from.relativize(to).toString().replaceAll("[/\\\\]", "/").replace("/", separator());
    }

    private String separator() {
        return os == Os.WINDOWS ? "\\" : "/";
    }

    private static String xml(String text) {
        return text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;");
    }
}
