package org.ragnavoxel.importer.internal;

import java.io.IOException;
import java.nio.file.Path;
import java.util.function.Consumer;
import org.ragnavoxel.importer.MeshImporter;
import org.ragnavoxel.importer.SchematicImporter;
import org.ragnavoxel.voxel.assets.internal.ModelProvider;
import org.ragnavoxel.voxel.models.Model;

/** Lets the asset library and hot reload take meshes and schematics, with default settings. */
public final class ImportingProvider implements ModelProvider {
    public ImportingProvider() {}

    @Override
    public Model read(Path file, Consumer<Path> uses) throws IOException {
        return MeshImporter.reads(file)
                ? MeshImporter.defaults().models().load(file, uses)
                : SchematicImporter.defaults().read(file);
    }
}
