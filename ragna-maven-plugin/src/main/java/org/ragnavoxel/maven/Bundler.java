package org.ragnavoxel.maven;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Consumer;
import org.apache.commons.io.FileUtils;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.maven.Platform.Os;

/** Makes one platform's bundle of a game. */
final class Bundler {
    /** What the flags and service look-ups need, which jdeps cannot see. */
    private static final List<String> MODULES = List.of("jdk.incubator.vector", "jdk.zipfs");

    /** What lies beside the launcher. */
    private static final Set<String> TAKEN = Set.of(Launchers.PLAY, Licences.FOLDER, "bin", "lib");

    private static final String WINDOWS_DEVICE = "(?i)(con|prn|aux|nul|com\\d|lpt\\d) *(\\..*)?";

    private final Game game;
    private final Tools tools;
    private final @Nullable Jmods target;
    private final Platform platform;
    private final Consumer<String> warnings;

    /** With a target, the bundle is that platform's portable one. */
    Bundler(Game game, Tools tools, @Nullable Jmods target, Consumer<String> warnings)
            throws BundleException {
        if (!game.name().matches("\\w[\\w. -]{0,63}(?<![. ])")
                || game.name().matches(WINDOWS_DEVICE)
                || TAKEN.contains(game.name().toLowerCase(Locale.ROOT))) {
            throw new BundleException(
                    "The name '%s' cannot be a file's on every system. Use up to 64 ASCII letters,"
                                    .formatted(game.name())
                            + " digits, spaces, dots and dashes, other than play, licences, bin, lib"
                            + " and Windows' devices, such as con. The title may be any text.");
        }
        this.game = game;
        this.tools = tools;
        this.target = target;
        this.warnings = warnings;
        platform = target == null ? Platform.host() : target.platform();
    }

    /** Returns the bundle's folder. An earlier one is replaced only once this one is whole. */
    Path writeFolder(Path output) throws IOException {
        Path work = Files.createTempDirectory(Files.createDirectories(output), ".work");
        try {
            Layout layout = Layout.of(work.resolve("out", game.name()), game.name(), platform.os());
            assemble(layout, work);
            Path parent = target == null ? output : output.resolve(platform.toString());
            Path folder = Files.createDirectories(parent).resolve(game.name());
            Path earlierApp = Layout.of(folder, game.name(), platform.os()).app();
            if (Files.exists(folder) && !Files.exists(earlierApp.resolve(AppFolder.MAIN_JAR))) {
                throw new BundleException(
                        folder
                                + " is no bundle, and is not replaced. Move it, or choose another"
                                + " outputDirectory.");
            }
            FileUtils.deleteDirectory(folder.toFile());
            return Files.move(layout.root(), folder);
        } finally {
            FileUtils.deleteDirectory(work.toFile());
        }
    }

    Path writeArchive(Path folder, Path output) throws IOException {
        String name =
                String.join("-", game.name(), game.version(), platform.toString())
                        + (target == null ? "" : "-portable")
                        + Archives.endingFor(platform.os());
        Path draft = output.resolve("." + name);
        try {
            Archives.write(folder, draft, platform.os());
            return Files.move(draft, output.resolve(name), StandardCopyOption.REPLACE_EXISTING);
        } finally {
            Files.deleteIfExists(draft);
        }
    }

    private void assemble(Layout layout, Path work) throws IOException {
        Path icon = work.resolve(layout.icon().getFileName());
        Files.write(icon, Icons.of(game.icon(), platform.os()));
        AppFolder app = AppFolder.write(work.resolve("app"), game, platform, warnings);
        Path runtime = work.resolve("runtime");
        link(app, runtime);

        var launchers = new Launchers(game, layout, platform.os());
        if (target == null) {
            // This tries the game's flags. The dump of the JDK's classes shortens the start, but
            // would add a tenth to a zip.
            String options = "-XX:VMOptionsFile=" + app.path().resolve(AppFolder.OPTIONS);
            String task = platform.os() == Os.WINDOWS ? "-version" : "-Xshare:dump";
            new Jdk(runtime).run("java", List.of(options, task));
            jpackage(app, runtime, icon, layout, launchers);
        } else {
            move(app.path(), layout.app());
            move(runtime, layout.runtime());
            move(icon, layout.icon());
            launchers.writePortableLauncher();
        }
        launchers.writePlayScript();
        Licences.write(layout, game, app.libraries(), warnings);
    }

    private void link(AppFolder app, Path runtime) throws IOException {
        List<String> scan =
                new ArrayList<>(
                        List.of(
                                "--multi-release=" + Runtime.version().feature(),
                                "--ignore-missing-deps",
                                "--print-module-deps"));
        app.jars().forEach(jar -> scan.add(jar.toString()));
        List<String> modules = new ArrayList<>(MODULES);
        modules.addAll(game.modules());
        // Warnings come first.
        modules.add(tools.run("jdeps", scan).lines().toList().getLast());

        List<String> arguments =
                new ArrayList<>(
                        List.of(
                                "--add-modules=" + String.join(",", modules),
                                "--no-header-files",
                                "--no-man-pages",
                                "--strip-java-debug-attributes",
                                "--output=" + runtime));
        if (target != null) {
            arguments.add("--module-path=" + target.folder());
        }
        try {
            tools.run("jlink", arguments);
        } catch (BundleException e) {
            throw new BundleException(
                    e.getMessage()
                            + (target == null
                                    ? "\nSome JDKs, conda-forge's among them, are built without"
                                            + " what jlink needs. Temurin has it."
                                    : "\nThe targetJdk must have the same version as this JDK."));
        }
    }

    private void jpackage(
            AppFolder app, Path runtime, Path icon, Layout layout, Launchers launchers)
            throws IOException {
        // On macOS the image is NAME.app, which goes into the bundle's folder.
        Path destination =
                platform.os() == Os.MACOS ? layout.root() : layout.root().resolveSibling("");
        List<String> arguments = new ArrayList<>(List.of("--type", "app-image"));
        arguments.addAll(List.of("--name", game.name(), "--description", game.title()));
        arguments.addAll(List.of("--input", app.path().toString()));
        arguments.addAll(List.of("--main-jar", AppFolder.MAIN_JAR));
        arguments.addAll(List.of("--runtime-image", runtime.toString()));
        arguments.addAll(List.of("--icon", icon.toString(), "--dest", destination.toString()));
        // It takes up to three numbers, and on macOS none that starts with 0.
        String numbers = game.version().replaceFirst("^(\\d+(\\.\\d+){0,2})?.*", "$1");
        if (!numbers.isEmpty() && !(platform.os() == Os.MACOS && numbers.startsWith("0"))) {
            arguments.addAll(List.of("--app-version", numbers));
        }
        if (platform.os() == Os.MACOS) {
            arguments.addAll(List.of("--mac-package-identifier", game.identifier()));
        }
        // Flags go through a file, since Windows mangles quotes on a command line.
        var flags = new StringBuilder();
        for (String flag : launchers.playerFlags("$APPDIR")) {
            String escaped = flag.replace("\\", "\\\\").replace("\"", "\\\"");
            flags.append("--java-options \"'" + escaped + "'\"\n");
        }
        arguments.add("@" + Files.writeString(icon.resolveSibling("jpackage.options"), flags));
        tools.run("jpackage", arguments);
        if (platform.os() == Os.LINUX) {
            Files.createSymbolicLink(layout.script(), Path.of("bin", game.name()));
        }
    }

    private static void move(Path from, Path to) throws IOException {
        Files.createDirectories(to.resolveSibling(""));
        Files.move(from, to);
    }
}
