package org.ragnavoxel.examples.game.play;

import java.nio.ByteBuffer;
import java.nio.DoubleBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.ragnavoxel.streaming.Saver;

/** Named rows of numbers in the save. They are committed along with the voxels. */
record Notes(Saver saver) {
    void put(String name, double... numbers) {
        var bytes = ByteBuffer.allocate(numbers.length * Double.BYTES);
        bytes.asDoubleBuffer().put(numbers);
        if (!Arrays.equals(bytes.array(), saver.data(name).orElse(null))) {
            saver.putData(name, bytes.array());
        }
    }

    /** Returns what was put under a name, cut into rows of a width; none if nothing was. */
    List<double[]> rows(String name, int width) {
        DoubleBuffer numbers =
                ByteBuffer.wrap(saver.data(name).orElse(new byte[0])).asDoubleBuffer();
        List<double[]> rows = new ArrayList<>();
        while (numbers.remaining() >= width) {
            rows.add(new double[width]);
            numbers.get(rows.getLast());
        }
        return rows;
    }
}
