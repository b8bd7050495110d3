package org.ragnavoxel.importer;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.ragnavoxel.files.internal.AssetFiles;
import org.ragnavoxel.importer.internal.schematic.DefaultBlocks;
import org.ragnavoxel.importer.internal.schematic.SpongeFile;
import org.ragnavoxel.importer.internal.work.HeapBudget;
import org.ragnavoxel.importer.internal.work.Progress;
import org.ragnavoxel.voxel.Material;
import org.ragnavoxel.voxel.Palette;
import org.ragnavoxel.voxel.Region;
import org.ragnavoxel.voxel.VolumeBuilder;
import org.ragnavoxel.voxel.assets.AssetException;
import org.ragnavoxel.voxel.models.Model;

/**
 * Reads Sponge schematics ({@code .schem}) of versions 1 to 3, with a voxel for each block. A block
 * that is not mapped gets a material with its name, whose looks are guessed from that name.
 * Immutable, and safe to use on any thread.
 */
public final class SchematicImporter {
    private record Mapping(Pattern name, List<Pattern> properties, Optional<Material> material) {
        boolean matches(State state) {
            return name.matcher(state.name).matches()
                    && properties.stream()
                            .allMatch(
                                    wanted ->
                                            state.properties.stream()
                                                    .anyMatch(wanted.asMatchPredicate()));
        }
    }

    /** A block's name and its properties, each as {@code key=value}. */
    private record State(String name, List<String> properties) {
        static State of(String text) {
            List<String> parts =
                    Arrays.stream(text.split("[\\[\\],]", -1)).map(String::strip).toList();
            return new State(
                    parts.getFirst(),
                    parts.stream().skip(1).filter(part -> !part.isEmpty()).toList());
        }
    }

    /** The latest first. */
    private final List<Mapping> mappings;

    private SchematicImporter(List<Mapping> mappings) {
        this.mappings = mappings;
    }

    /** Returns one with no mapping. */
    public static SchematicImporter defaults() {
        return new SchematicImporter(List.of());
    }

    /** Returns whether a file's name ends in .schem. */
    public static boolean reads(Path file) {
        return file.toString().toLowerCase(Locale.ROOT).endsWith(".schem");
    }

    /**
     * Returns a copy that gives some blocks a material. A later mapping wins over an earlier one.
     *
     * @param blocks a name such as {@code minecraft:oak_log}, perhaps with some of its properties,
     *     as in {@code oak_log[axis=y]}. A {@code *} stands for any text within the name or a
     *     property, and no namespace for any namespace.
     */
    public SchematicImporter with(String blocks, Material material) {
        return with(blocks, Optional.of(material));
    }

    /** Returns a copy that makes air of some blocks, which are named as for {@link #with}. */
    public SchematicImporter without(String blocks) {
        return with(blocks, Optional.empty());
    }

    /**
     * Returns a file's blocks, with the origin at their lowest corner. Stamp it {@code scaled(64)}
     * for blocks of a metre.
     *
     * @throws AssetException if it cannot be read, is damaged or is past a limit
     */
    public Model read(Path file) {
        try {
            return HeapBudget.run(
                    HeapBudget.defaultBytes(),
                    Progress.UNWATCHED,
                    budget -> toModel(SpongeFile.read(file, budget)));
        } catch (IOException e) {
            throw AssetFiles.refusal("schematic", file.toString(), e);
        }
    }

    private Model toModel(SpongeFile file) throws IOException {
        List<Material> materials = new ArrayList<>();
        Map<String, Integer> idsByName = new HashMap<>();
        int[] ids = new int[file.states().lastKey() + 1];
        for (Map.Entry<Integer, String> state : file.states().entrySet()) {
            Material material = materialOf(state.getValue()).orElse(null);
            if (material != null) {
                if (idsByName.putIfAbsent(material.name(), materials.size() + 1) == null) {
                    materials.add(material);
                }
                ids[state.getKey()] = idsByName.getOrDefault(material.name(), Palette.AIR);
            }
        }
        if (materials.isEmpty() || materials.size() > Palette.MAX_MATERIALS) {
            throw new IOException(
                    "it has %s kinds of block besides air".formatted(materials.size()));
        }
        int width = file.width();
        int length = file.length();
        char[] blocks = file.blocks();
        var region =
                new Region(
                        0, 0, 0, 0, (width + 7) & -8, (file.height() + 7) & -8, (length + 7) & -8);
        return Model.of(
                new VolumeBuilder(Palette.of(materials), region)
                        .map(
                                0,
                                0,
                                0,
                                width,
                                file.height(),
                                length,
                                (x, y, z, _) -> ids[blocks[(y * length + z) * width + x]])
                        .build());
    }

    private Optional<Material> materialOf(String stated) {
        State state =
                State.of(stated.matches("(?s)\\w[^\\[\\],]*:.*") ? stated : "minecraft:" + stated);
        for (Mapping mapping : mappings) {
            if (mapping.matches(state)) {
                return mapping.material;
            }
        }
        return DefaultBlocks.materialOf(state.name);
    }

    private SchematicImporter with(String blocks, Optional<Material> material) {
        State wanted = State.of(blocks);
        // "*" is for all that is there, and should not fill the air.
        String notAir = wanted.name.contains("*") ? "(?!minecraft:(cave_|void_)?air$)" : "";
        String namespace = wanted.name.contains(":") ? "" : "[^:]*:";
        List<Mapping> all = new ArrayList<>(mappings);
        all.addFirst(
                new Mapping(
                        Pattern.compile(notAir + namespace + regexOf(wanted.name)),
                        wanted.properties.stream().map(p -> Pattern.compile(regexOf(p))).toList(),
                        material));
        return new SchematicImporter(all);
    }

    private static String regexOf(String glob) {
        return Arrays.stream(glob.split("\\*", -1))
                .map(Pattern::quote)
                .collect(Collectors.joining(".*"));
    }
}
