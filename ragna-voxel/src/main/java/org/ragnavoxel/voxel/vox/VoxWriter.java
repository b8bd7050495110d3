package org.ragnavoxel.voxel.vox;

import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.util.List;
import org.ragnavoxel.voxel.Material;
import org.ragnavoxel.voxel.Palette;
import org.ragnavoxel.voxel.VoxelVolume;
import org.ragnavoxel.voxel.internal.storage.Box;
import org.ragnavoxel.voxel.models.Model;
import org.ragnavoxel.voxel.models.internal.SolidCells;

/** Plans a file, refusing a model that does not fit before a byte is written, and streams it. */
final class VoxWriter {
    /** A chunk SIZE, and a chunk XYZI up to its first voxel. */
    private static final int MODEL_HEADER_BYTES = 2 * ChunkInput.HEADER_BYTES + 12 + 4;

    private final SolidCells solids;
    private final Tiles tiles;
    private final byte[] colourOfId;
    private final ChunkOutput afterModels = new ChunkOutput();
    private final int version;
    private final int mainBytes;

    VoxWriter(Model model) throws VoxFormatException {
        Palette palette = model.palette();
        // A palette that fits stays whole, so that an artist's colours keep their places.
        List<Material> materials =
                palette.materials().size() <= Limit.COLOURS.most
                        ? palette.materials()
                        : model.materials();
        Limit.COLOURS.require(materials.size());
        colourOfId = new byte[palette.size()];
        for (int i = 0; i < materials.size(); i++) {
            colourOfId[palette.idOf(materials.get(i).name())] = (byte) (i + 1);
        }
        solids = new SolidCells(palette);
        tiles = new Tiles(solids);
        new GraphEncoder(model, tiles, afterModels).encode();
        if (tiles.all().isEmpty()) {
            tiles.empty();
        }
        Swatches.write(materials, afterModels);
        version = model.frameCount() > 1 ? 200 : 150;
        long bytes = afterModels.size();
        for (Tiles.Tile tile : tiles.all()) {
            bytes += MODEL_HEADER_BYTES + 4L * tile.voxels();
        }
        mainBytes = Limit.BYTES.require(bytes);
    }

    void writeTo(OutputStream out) throws IOException {
        new ChunkOutput().tag("VOX ").ints(version).tag("MAIN").ints(0, mainBytes).writeTo(out);
        ByteBuffer buffer = ByteBuffer.allocate(1 << 16);
        for (Tiles.Tile tile : tiles.all()) {
            Box box = tile.box();
            new ChunkOutput()
                    .tag("SIZE")
                    .ints(12, 0)
                    .ints(box.maxX() - box.minX(), box.maxZ() - box.minZ(), box.maxY() - box.minY())
                    .tag("XYZI")
                    .ints(4 + 4 * tile.voxels(), 0, tile.voxels())
                    .writeTo(out);
            VoxelVolume volume = tile.volume();
            if (volume != null) {
                try {
                    writeVoxels(volume, box, buffer, out);
                } catch (UncheckedIOException e) {
                    throw e.getCause();
                }
            }
        }
        afterModels.writeTo(out);
        out.flush();
    }

    private void writeVoxels(VoxelVolume volume, Box box, ByteBuffer buffer, OutputStream out) {
        solids.forEach(
                volume,
                box,
                (x, y, z, id) -> {
                    buffer.put((byte) (x - box.minX()))
                            .put((byte) (box.maxZ() - 1 - z))
                            .put((byte) (y - box.minY()))
                            .put(colourOfId[id]);
                    if (!buffer.hasRemaining()) {
                        drain(buffer, out);
                    }
                });
        drain(buffer, out);
    }

    private static void drain(ByteBuffer buffer, OutputStream out) {
        try {
            out.write(buffer.array(), buffer.arrayOffset(), buffer.position());
            buffer.clear();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
