package org.ragnavoxel.voxel.vox;

import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.voxel.Palette;
import org.ragnavoxel.voxel.VoxelVolume;
import org.ragnavoxel.voxel.models.Model;
import org.ragnavoxel.voxel.models.Part;

/** Reads one file in one pass, and hands each chunk to what understands it. */
final class VoxReader {
    private static final int MOST_NAMED_CHUNKS = 8;

    private final ChunkInput in;
    private final MemoryBudget memory;
    private final SceneGraph graph;
    private final VoxelDecoder decoder;
    private final Swatches swatches = new Swatches();
    private final List<Voxels> models = new ArrayList<>();

    /** The chunks skipped since the last SIZE, which may hold the voxels that are missing. */
    private final Set<String> skipped = new LinkedHashSet<>();

    private VoxelDecoder.@Nullable Size size;
    private int packedFrames;

    VoxReader(InputStream stream, long memoryLimit) {
        in = new ChunkInput(stream);
        memory = new MemoryBudget(memoryLimit);
        graph = new SceneGraph(memory);
        decoder = new VoxelDecoder(memory);
    }

    /** Reads a file that is known to be no longer than {@code length}. */
    Model read(long length) throws IOException {
        in.open();
        if (in.declaredBytes() > length) {
            throw new VoxFormatException(
                    "truncated: it declares %s bytes, but has %s"
                            .formatted(in.declaredBytes(), length));
        }
        while (in.nextChunk()) {
            readChunk();
        }
        // A template has a graph and no shapes. A strange chunk may hide the voxels, though.
        if (size != null || (models.isEmpty() && (graph.isEmpty() || !skipped.isEmpty()))) {
            throw voxelsMissing();
        }
        Palette palette = swatches.palette();
        List<Part> parts =
                graph.isEmpty()
                        ? partsWithoutGraph(palette)
                        : GraphWalk.parts(graph, models, palette, memory);
        try {
            return Model.of(palette, parts);
        } catch (IllegalArgumentException outOfReach) {
            throw new VoxFormatException("past the limit of distance. " + outOfReach.getMessage());
        }
    }

    private void readChunk() throws IOException {
        switch (in.chunk()) {
            case "PACK" -> packedFrames = Limit.MODELS.require(in.int32());
            case "SIZE" -> readSize();
            case "XYZI" -> readVoxels();
            case "RGBA" -> swatches.readColours(in);
            case "MATL" -> swatches.readMaterial(in);
            case "MATT" -> swatches.readOldMaterial(in);
            case "nTRN" -> graph.readTransform(in);
            case "nGRP" -> graph.readGroup(in);
            case "nSHP" -> graph.readShape(in);
            case "LAYR" -> graph.readLayer(in);
            case "TDCZ" ->
                    throw new VoxFormatException(
                            "its voxels are in Teardown's chunk 'TDCZ' instead of 'XYZI', which is"
                                    + " not read");
            // These arrange the editor and its renderer, and change no voxel.
            case "IMAP", "NOTE", "META", "rOBJ", "rCAM" -> {}
            default -> {
                if (skipped.size() < MOST_NAMED_CHUNKS) {
                    skipped.add("'" + in.chunk() + "'");
                }
            }
        }
    }

    private void readSize() throws IOException {
        if (size != null) {
            throw voxelsMissing();
        }
        Limit.MODELS.require(models.size() + 1L);
        size = VoxelDecoder.Size.read(in);
        skipped.clear();
    }

    private void readVoxels() throws IOException {
        if (size == null) {
            throw new VoxFormatException("a chunk 'XYZI' has no 'SIZE' before it");
        }
        models.add(decoder.read(in, size));
        size = null;
    }

    private VoxFormatException voxelsMissing() {
        return new VoxFormatException(
                "model %s has no chunk 'XYZI' of voxels".formatted(models.size())
                        + (skipped.isEmpty()
                                ? ""
                                : "; they may be in %s, which is not read"
                                        .formatted(String.join(" or ", skipped))));
    }

    private List<Part> partsWithoutGraph(Palette palette) throws VoxFormatException {
        List<VoxelVolume> cells = models.stream().map(model -> model.paint(palette)).toList();
        if (packedFrames > 0) {
            if (packedFrames != models.size()) {
                throw new VoxFormatException(
                        "chunk 'PACK' declares %s frames, but there are %s models"
                                .formatted(packedFrames, models.size()));
            }
            return List.of(Part.animated(cells, models.stream().map(Voxels::centring).toList()));
        }
        Limit.PLACED_VOXELS.require(models.stream().mapToLong(Voxels::count).sum());
        List<Part> parts = new ArrayList<>();
        for (int i = 0; i < cells.size(); i++) {
            parts.add(Part.of(cells.get(i), models.get(i).centring()));
        }
        return parts;
    }
}
