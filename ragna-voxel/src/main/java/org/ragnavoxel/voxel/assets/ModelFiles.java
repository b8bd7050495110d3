package org.ragnavoxel.voxel.assets;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ServiceLoader;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import org.ragnavoxel.voxel.assets.internal.ModelProvider;
import org.ragnavoxel.voxel.models.Model;
import org.ragnavoxel.voxel.vox.VoxFile;

/** Reads a model of any format, by the end of its name. Any thread may call it. */
public final class ModelFiles {
    private static final Pattern IMPORTED =
            Pattern.compile("\\.(gltf|glb|obj|fbx|stl|ply|schem)$", Pattern.CASE_INSENSITIVE);

    private ModelFiles() {}

    /**
     * Reads a MagicaVoxel file or, with the module ragna-import and its default settings, a mesh or
     * a schematic.
     *
     * @param uses hears of the other files that are read, such as textures
     * @throws IOException if it cannot be read, with the file's name and the cause
     */
    public static Model read(Path file, Consumer<Path> uses) throws IOException {
        if (!IMPORTED.matcher(file.toString()).find()) {
            return VoxFile.read(file);
        }
        ModelProvider provider =
                ServiceLoader.load(ModelProvider.class, ModelFiles.class.getClassLoader())
                        .findFirst()
                        .orElseThrow(
                                () ->
                                        new IOException(
                                                "Cannot read %s: add the dependency org.ragnavoxel:ragna-import"
                                                        .formatted(file)));
        try {
            return provider.read(file, uses);
        } catch (AssetException e) {
            throw new IOException(e.getMessage(), e);
        }
    }
}
