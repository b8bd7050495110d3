package org.ragnavoxel.importer.internal.scene;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URLDecoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Finds the files that a model names. A name is never handed to the system: each step of it is
 * looked for in the listing of a folder, so no URL, UNC path or device name leads anywhere.
 */
final class References {
    private static final Pattern REMOTE =
            Pattern.compile("//.*|[a-z][a-z0-9+.-]+://.*", Pattern.CASE_INSENSITIVE);
    private static final Pattern LOCAL_URL =
            Pattern.compile("^file://(localhost)?(/(?=[a-z]:)|(?=/))", Pattern.CASE_INSENSITIVE);

    /**
     * Assimp puts the folder of an OBJ's materials before a texture's path, even an absolute one.
     */
    private static final Pattern LIBRARY_FOLDER = Pattern.compile("^[^:]*?[^/:]/(?=/|[a-zA-Z]+:/)");

    private final Path folder;
    private final String stem;
    private final Map<Path, Map<String, List<Path>>> listings = new HashMap<>();

    References(Path model, String stem) {
        Path absolute = model.toAbsolutePath();
        folder = absolute.resolveSibling("");
        this.stem = stem;
    }

    static boolean isRemote(String reference) {
        return REMOTE.matcher(tidy(reference)).matches();
    }

    /** Returns the last step of a reference, in a form that compares as file names do. */
    static String leafOf(String reference) {
        String path = tidy(reference);
        return fold(path.substring(path.lastIndexOf('/') + 1));
    }

    Optional<Path> find(String reference) {
        String path = tidy(reference);
        Path found = search(path);
        return Optional.ofNullable(
                found == null && path.contains("%") ? search(unescape(path)) : found);
    }

    /**
     * Tries the path, then ever shorter ends of it, then the folders that tools put textures in.
     */
    private @Nullable Path search(String path) {
        List<String> steps = List.of(path.split("/", -1));
        Path found = fromRoot(path);
        for (int first = 0; found == null && first < steps.size(); first++) {
            found = walk(folder, steps.subList(first, steps.size()));
        }
        for (String usual : List.of(stem + ".fbm", "textures", "../textures")) {
            if (found == null) {
                found = walk(folder, List.of((usual + "/" + steps.getLast()).split("/", -1)));
            }
        }
        return found == null
                ? fromRoot(tidy(LIBRARY_FOLDER.matcher(path).replaceFirst("")))
                : found;
    }

    private @Nullable Path fromRoot(String path) {
        for (Path root : folder.getFileSystem().getRootDirectories()) {
            if (!isRemote(path) && fold(path).startsWith(fold(tidy("" + root)))) {
                return walk(root, List.of(path.substring(path.indexOf('/') + 1).split("/", -1)));
            }
        }
        return null;
    }

    private @Nullable Path walk(Path from, List<String> steps) {
        Path at = from;
        for (String step : steps) {
            if (step.equals("..")) {
                at = at.resolve("..");
            } else if (!step.isEmpty() && !step.equals(".")) {
                at = entry(at, step);
                if (at == null) {
                    return null;
                }
            }
        }
        return Files.isRegularFile(at) ? at : null;
    }

    private @Nullable Path entry(Path in, String name) {
        Map<String, List<Path>> listing = listings.computeIfAbsent(in, References::list);
        List<Path> alike = listing.getOrDefault(fold(name), List.of());
        return alike.stream()
                .filter(path -> name.equals("" + path.getFileName()))
                .findFirst()
                .orElse(alike.isEmpty() ? null : alike.getFirst());
    }

    private static Map<String, List<Path>> list(Path in) {
        Map<String, List<Path>> listing = new HashMap<>();
        try (Stream<Path> entries = Files.list(in)) {
            for (Path path : entries.sorted().toList()) {
                String name = fold("" + path.getFileName());
                listing.computeIfAbsent(name, _ -> new ArrayList<>()).add(path);
                // A name in a Windows code page has lost its accented letters when it gets here.
                listing.computeIfAbsent(
                                name.replaceAll("\\P{ASCII}", "\uFFFD"), _ -> new ArrayList<>())
                        .add(path);
            }
            return listing;
        } catch (IOException | UncheckedIOException _) {
            return Map.of();
        }
    }

    private static String tidy(String reference) {
        String path = reference.strip().replace('\\', '/').replace("\"", "");
        return LOCAL_URL.matcher(path).replaceFirst("");
    }

    private static String unescape(String path) {
        try {
            return URLDecoder.decode(path.replace("+", "%2B"), UTF_8).replace('\\', '/');
        } catch (IllegalArgumentException _) {
            return path;
        }
    }

    private static String fold(String name) {
        return Normalizer.normalize(name, Normalizer.Form.NFC).toLowerCase(Locale.ROOT);
    }
}
