package org.ragnavoxel.importer.internal.voxelise;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.image.Image;
import org.ragnavoxel.importer.internal.scene.MeshScene;
import org.ragnavoxel.importer.internal.scene.SourceFiles;
import org.ragnavoxel.importer.internal.work.HeapBudget;
import org.ragnavoxel.importer.internal.work.Progress;
import org.ragnavoxel.voxel.assets.AssetException;

/** Loads each of a scene's textures once, from within its file or from beside it. */
final class Textures {
    private static final int MAX_SIDE = 4096;

    /** A scene with many textures has them scaled down to about this many pixels in all. */
    private static final int ALL_PIXELS = 1 << 25;

    private final List<MeshScene.Embedded> embedded;
    private final SourceFiles files;
    private final HeapBudget budget;
    private final Progress progress;
    private final int side;
    private final Map<String, Optional<Mipmaps>> loaded = new HashMap<>();

    Textures(MeshScene scene, int count, SourceFiles files, HeapBudget budget, Progress progress) {
        embedded = scene.images();
        this.files = files;
        this.budget = budget;
        this.progress = progress;
        side =
                Math.min(
                        Integer.highestOneBit((int) Math.sqrt(ALL_PIXELS / (count + 0.0))),
                        MAX_SIDE);
    }

    /** Returns null for no name, and for a texture that the import may do without. */
    @Nullable Mipmaps get(String name) throws IOException {
        if (name.isBlank()) {
            return null;
        }
        Optional<Mipmaps> texture = loaded.get(name);
        if (texture == null) {
            progress.check();
            Optional<Image> image = load(name);
            image.ifPresent(it -> budget.spend(6L * it.width() * it.height(), "textures"));
            texture = image.map(Mipmaps::new);
            loaded.put(name, texture);
        }
        return texture.orElse(null);
    }

    private Optional<Image> load(String name) throws IOException {
        try {
            for (int i = 0; i < embedded.size(); i++) {
                MeshScene.Embedded image = embedded.get(i);
                if (image.bytes().length > 0
                        && (name.equals("*" + i) || name.equals(image.name()))) {
                    return Optional.of(decode(image, i));
                }
            }
            Optional<Path> file = files.findTexture(name);
            return file.map(path -> Image.load(path, side));
        } catch (AssetException e) {
            files.doWithout(
                    "its texture '%.300s' did not load, as %s"
                            .formatted(
                                    name,
                                    Optional.ofNullable(e.getCause()).orElse(e).getMessage()));
            return Optional.empty();
        }
    }

    private Image decode(MeshScene.Embedded image, int index) {
        int[] argb = new int[image.width() > 0 ? image.bytes().length / 4 : 0];
        if (argb.length == 0 || argb.length % image.width() != 0) {
            return Image.decode(index + "." + image.suffix(), image.bytes(), side);
        }
        ByteBuffer.wrap(image.bytes()).order(ByteOrder.LITTLE_ENDIAN).asIntBuffer().get(argb);
        return Image.of(image.width(), argb.length / image.width(), argb).shrunkTo(side);
    }
}
