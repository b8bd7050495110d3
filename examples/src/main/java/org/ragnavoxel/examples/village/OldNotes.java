package org.ragnavoxel.examples.village;

import java.nio.ByteBuffer;
import java.nio.DoubleBuffer;
import java.util.ArrayList;
import java.util.List;
import org.ragnavoxel.ecs.World;
import org.ragnavoxel.streaming.ChunkStreamer;

/** Reads the rows of numbers in which the game of release 0.1.0 has saved its own data. */
public final class OldNotes {
    private OldNotes() {}

    /** Returns what the open save has under a name, cut into rows of a width. */
    public static List<double[]> rows(World world, String name, int width) {
        byte[] bytes = world.resource(ChunkStreamer.class).saver().data(name).orElse(new byte[0]);
        DoubleBuffer numbers = ByteBuffer.wrap(bytes).asDoubleBuffer();
        List<double[]> rows = new ArrayList<>();
        while (numbers.remaining() >= width) {
            rows.add(new double[width]);
            numbers.get(rows.getLast());
        }
        return rows;
    }

    static double number(World world, String name, double otherwise) {
        return rows(world, name, 1).stream()
                .mapToDouble(row -> row[0])
                .findFirst()
                .orElse(otherwise);
    }
}
