package org.ragnavoxel.importer.internal.scene;

import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.lang.System.Logger.Level;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import org.ragnavoxel.files.internal.AssetFiles;
import org.ragnavoxel.importer.internal.work.HeapBudget;

/** A model's file and those that it names. All that an import reads comes through here. */
public final class SourceFiles {
    private static final System.Logger LOG = System.getLogger("org.ragnavoxel.importer");
    private static final long MAX_BYTES = 1 << 30;

    private final Path file;
    private final HeapBudget budget;
    private final Consumer<Path> uses;
    private final boolean missingAllowed;
    private final MeshFormat format;
    private final String stem;
    private final References references;
    private final boolean zUp;
    private final Map<String, String> unfound = new LinkedHashMap<>();
    private final Set<String> found = new HashSet<>();
    private byte[] main;

    public SourceFiles(Path file, HeapBudget budget, boolean missingAllowed, Consumer<Path> uses)
            throws IOException {
        this.file = file;
        this.budget = budget;
        this.uses = uses;
        this.missingAllowed = missingAllowed;
        byte[] bytes = withoutMark(readWhole(file, budget));
        if (bytes.length == 0) {
            throw new IOException("it is empty");
        }
        String start = MeshFormat.startOf(bytes);
        if (start.startsWith("version https://git-lfs")) {
            throw new IOException("it is a pointer of Git LFS; run git lfs pull");
        }
        format =
                MeshFormat.of(file, bytes)
                        .orElseThrow(
                                () ->
                                        new IOException(
                                                "it is no glTF, GLB, OBJ, FBX, STL or PLY file"));
        zUp = format == MeshFormat.STL || (format == MeshFormat.PLY && start.contains("Blender"));
        stem = String.valueOf(file.getFileName()).replaceFirst("\\.[^.]*$", "");
        references = new References(file, stem);
        if (format == MeshFormat.PLY) {
            StatedLengths.checkPly(bytes);
        } else if (format == MeshFormat.STL) {
            StatedLengths.checkStl(bytes);
        }
        main = format.isGltf() ? GltfNames.madeUnique(bytes, format, budget) : bytes;
    }

    /** Returns a file's bytes, which count until they are refunded. */
    public static byte[] readWhole(Path file, HeapBudget budget) throws IOException {
        AssetFiles.requirePlain(file);
        long size = Files.size(file);
        if (size > MAX_BYTES) {
            throw new IOException("'%s' is larger than 1 GiB".formatted(file.getFileName()));
        }
        budget.spend(size, "files");
        return Files.readAllBytes(file);
    }

    public MeshFormat format() {
        return format;
    }

    /** Returns whether the file's Z is up, by the custom of its format or of its tool. */
    public boolean isZUp() {
        return zUp;
    }

    /** Returns the name that Assimp knows the model by. */
    public String mainName() {
        return stem + format.suffix();
    }

    /** Returns the model itself, a buffer of a glTF file or the materials of an OBJ file. */
    public Optional<byte[]> open(String name) throws IOException {
        if (name.equals(mainName())) {
            return Optional.of(main);
        }
        Optional<byte[]> bytes = read(name);
        if (bytes.isPresent()) {
            found.add(References.leafOf(name));
        } else {
            unfound.putIfAbsent(References.leafOf(name), name);
        }
        return format == MeshFormat.OBJ ? bytes.map(SourceFiles::withoutMark) : bytes;
    }

    /** Lets go of the model's bytes, and throws if Assimp wanted a file that is not there. */
    public void finish(boolean failed) throws IOException {
        budget.refund(main.length);
        main = new byte[0];
        // For a material library that it cannot open, Assimp tries one with the model's name.
        if (found.contains(References.leafOf(stem + ".mtl"))) {
            return;
        }
        unfound.keySet().removeAll(found);
        if (!unfound.isEmpty()) {
            String name = unfound.values().iterator().next();
            if (failed) {
                throw new IOException(absence("file", name));
            }
            miss("file", name);
        }
    }

    public Optional<Path> findTexture(String name) throws IOException {
        Optional<Path> path = references.find(name);
        path.ifPresent(uses);
        if (path.isEmpty()) {
            miss("texture", name);
        }
        return path;
    }

    /** Throws for a file that is missing or cannot be used, unless the import may do without. */
    public void doWithout(String cause) throws IOException {
        if (!missingAllowed) {
            throw new IOException(cause + "; allow missing files to do without it");
        }
        LOG.log(Level.WARNING, "The mesh '" + file + "' lacks colours: " + cause);
    }

    private void miss(String kind, String name) throws IOException {
        doWithout(absence(kind, name));
    }

    private static String absence(String kind, String name) {
        return (References.isRemote(name)
                        ? "its %s '%.300s' is on a network, and no copy lies beside it"
                        : "its %s '%.300s' is missing")
                .formatted(kind, name);
    }

    private Optional<byte[]> read(String name) throws IOException {
        Optional<Path> path = references.find(name);
        if (path.isEmpty()) {
            return Optional.empty();
        }
        uses.accept(path.get());
        byte[] bytes = readWhole(path.get(), budget);
        budget.refund(bytes.length);
        return Optional.of(bytes);
    }

    /** Returns text that starts with a byte order mark as plain UTF-8. */
    private static byte[] withoutMark(byte[] bytes) {
        String start = MeshFormat.startOf(bytes);
        if (start.startsWith("\u00EF\u00BB\u00BF")) {
            return Arrays.copyOfRange(bytes, 3, bytes.length);
        }
        boolean wide =
                start.matches("(?s)(\u00FF\u00FE[^\0]\0[^\0]\0|\u00FE\u00FF\0[^\0]\0[^\0]).*");
        return wide ? new String(bytes, UTF_16).getBytes(UTF_8) : bytes;
    }
}
