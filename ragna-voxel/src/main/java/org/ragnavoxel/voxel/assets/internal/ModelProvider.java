package org.ragnavoxel.voxel.assets.internal;

import java.io.IOException;
import java.nio.file.Path;
import java.util.function.Consumer;
import org.ragnavoxel.voxel.models.Model;

/** Reads the models of other formats than MagicaVoxel's. The module ragna-import has one. */
public interface ModelProvider {
    /** Tells of the other files that it uses, such as textures. */
    Model read(Path file, Consumer<Path> uses) throws IOException;
}
