package org.ragnavoxel.bench.models;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.IntBuffer;
import java.nio.charset.StandardCharsets;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.ragnavoxel.objects.ObjectModel;
import org.ragnavoxel.voxel.models.Model;
import org.ragnavoxel.voxel.models.Placement;
import org.ragnavoxel.voxel.vox.VoxFile;

/** Reads a {@code .vox} file that is in memory, and makes an object's model of it. */
@State(Scope.Thread)
public class LoadBenchmark {
    @Param("256")
    public int edge = 32;

    private byte[] file = {};
    private Model model = new Sculpture(8).model();

    @Setup
    public void setUp() {
        var bytes = new ByteArrayOutputStream();
        try {
            VoxFile.write(new Sculpture(edge).model(), bytes);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        file = bytes.toByteArray();
        // Off the grid of bricks, as most models are.
        model =
                Model.of(
                        read().palette(),
                        read().parts().stream()
                                .map(part -> part.moved(Placement.at(3, 5, 1)))
                                .toList());
    }

    @Benchmark
    public Model read() {
        try {
            return VoxFile.read(new ByteArrayInputStream(file));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Puts the voxels into an array with X fastest and Y slowest, and reads nothing else. */
    @Benchmark
    public byte[] readDense() {
        int at = new String(file, 0, 256, StandardCharsets.ISO_8859_1).indexOf("XYZI") + 12;
        IntBuffer voxels =
                ByteBuffer.wrap(file, at, file.length - at)
                        .order(ByteOrder.LITTLE_ENDIAN)
                        .asIntBuffer();
        byte[] cells = new byte[edge * edge * edge];
        for (int i = 1, count = voxels.get(0); i <= count; i++) {
            int voxel = voxels.get(i);
            int row = ((voxel >> 16) & 255) * edge + edge - 1 - ((voxel >> 8) & 255);
            cells[row * edge + (voxel & 255)] = (byte) (voxel >> 24);
        }
        return cells;
    }

    @Benchmark
    public ObjectModel toObject() {
        return ObjectModel.of(model);
    }
}
