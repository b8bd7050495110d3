package org.ragnavoxel.importer.internal.voxelise;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;
import java.util.stream.IntStream;
import org.ragnavoxel.importer.internal.work.KeyIndex;
import org.ragnavoxel.voxel.Palette;
import org.ragnavoxel.voxel.internal.colour.Srgb;

/**
 * Reduces looks to a palette. If there are few enough they stay exact. Otherwise the group with the
 * greatest error in Oklab is split along its widest axis, again and again.
 */
final class Quantiser {
    /** Oklab, and then whether it is translucent, metal and emissive, and its roughness. */
    private static final int AXES = 7;

    /** Looks that agree in these bits share a bin. The first that gives few enough bins is used. */
    private static final int[] MASKS = {-1, 0xFFFCFCFC, 0xFFF8F8F8};

    private static final int MAX_BINS = 1 << 17;

    private record Group(int from, int to, double error, int axis, double mean) {}

    private KeyIndex bins = new KeyIndex();
    private int mask;

    /** Each bin's count, and its sums of red, green and blue. */
    private long[] sums = {};

    private float[] points = {};
    private int[] order = {};

    private Quantiser() {}

    /** Puts an id in the place of each look, and returns the palette of those ids. */
    static Palette reduce(List<int[]> looks, int colours) {
        var quantiser = new Quantiser();
        for (int i = 0; !quantiser.count(looks, MASKS[i], i == MASKS.length - 1); ) {
            i++;
        }
        var palette = new KeyIndex();
        int[] ids = new int[quantiser.bins.size()];
        for (Group group : quantiser.split(colours)) {
            int id = 1 + palette.add(quantiser.lookOf(group.from, group.to));
            for (int i = group.from; i < group.to; i++) {
                ids[quantiser.order[i]] = id;
            }
        }
        for (int[] each : looks) {
            Arrays.setAll(each, i -> ids[quantiser.bins.find(each[i] & quantiser.mask)]);
        }
        return Palette.of(
                IntStream.range(0, palette.size())
                        .mapToObj(i -> Looks.toMaterial((int) palette.key(i)))
                        .toList());
    }

    private boolean count(List<int[]> looks, int bits, boolean unlimited) {
        bins = new KeyIndex();
        mask = bits;
        sums = new long[1024];
        for (int[] each : looks) {
            for (int look : each) {
                int at = 4 * bins.add(look & mask);
                if (at == sums.length) {
                    if (bins.size() > MAX_BINS && !unlimited) {
                        return false;
                    }
                    sums = Arrays.copyOf(sums, 2 * at);
                }
                sums[at]++;
                sums[at + 1] += (look >> 16) & 255;
                sums[at + 2] += (look >> 8) & 255;
                sums[at + 3] += look & 255;
            }
        }
        return true;
    }

    private List<Group> split(int colours) {
        order = IntStream.range(0, bins.size()).toArray();
        points = new float[AXES * order.length];
        for (int bin = 0; bin < order.length; bin++) {
            locate(lookOf(bin, bin + 1), AXES * bin);
        }
        var open = new PriorityQueue<>(Comparator.comparingDouble((Group group) -> -group.error));
        List<Group> groups = new ArrayList<>();
        open.add(measure(0, order.length));
        while (!open.isEmpty() && open.size() + groups.size() < colours) {
            Group group = open.remove();
            int middle = group.from;
            for (int i = group.from; i < group.to; i++) {
                int bin = order[i];
                if (points[AXES * bin + group.axis] < group.mean) {
                    order[i] = order[middle];
                    order[middle++] = bin;
                }
            }
            if (middle == group.from || middle == group.to) {
                groups.add(group);
            } else {
                open.add(measure(group.from, middle));
                open.add(measure(middle, group.to));
            }
        }
        groups.addAll(open);
        groups.sort(Comparator.comparingInt(Group::from));
        return groups;
    }

    /**
     * A bin weighs the root of its count, so that a small patch, such as an eye, keeps its colour.
     */
    private Group measure(int from, int to) {
        double total = 0;
        double[] first = new double[AXES];
        double[] second = new double[AXES];
        for (int i = from; i < to; i++) {
            double weight = Math.sqrt((double) sums[4 * order[i]]);
            total += weight;
            for (int axis = 0; axis < AXES; axis++) {
                double value = points[AXES * order[i] + axis];
                first[axis] += weight * value;
                second[axis] += weight * value * value;
            }
        }
        int widest = 0;
        double error = 0;
        for (int axis = 0; axis < AXES; axis++) {
            second[axis] -= first[axis] * first[axis] / total;
            error += second[axis];
            widest = second[axis] > second[widest] ? axis : widest;
        }
        return new Group(from, to, error, widest, first[widest] / total);
    }

    /** Returns the mean colour of some bins, with the finish of the fullest. */
    private int lookOf(int from, int to) {
        long[] all = new long[4];
        int fullest = order[from];
        for (int i = from; i < to; i++) {
            fullest = sums[4 * order[i]] > sums[4 * fullest] ? order[i] : fullest;
            for (int k = 0; k < 4; k++) {
                all[k] += sums[4 * order[i] + k];
            }
        }
        int look = (int) bins.key(fullest) >>> 24;
        for (int k = 1; k < 4; k++) {
            look = (look << 8) | (int) ((all[k] + all[0] / 2) / all[0]);
        }
        return look;
    }

    private void locate(int look, int at) {
        float r = Srgb.red(look);
        float g = Srgb.green(look);
        float b = Srgb.blue(look);
        double l = StrictMath.cbrt(0.4122 * r + 0.5363 * g + 0.0515 * b);
        double m = StrictMath.cbrt(0.2119 * r + 0.6807 * g + 0.1074 * b);
        double s = StrictMath.cbrt(0.0883 * r + 0.2817 * g + 0.6300 * b);
        points[at] = (float) (0.2105 * l + 0.7936 * m - 0.0041 * s);
        points[at + 1] = (float) (1.9780 * l - 2.4286 * m + 0.4506 * s);
        points[at + 2] = (float) (0.0259 * l + 0.7828 * m - 0.8087 * s);
        points[at + 3] = (look & Looks.TRANSLUCENT) == 0 ? 0 : 4;
        points[at + 4] = (look & Looks.METAL) == 0 ? 0 : 0.3f;
        points[at + 5] = (float) Math.sqrt(Looks.emissionOf(look));
        points[at + 6] = 0.1f * Looks.roughnessOf(look);
    }
}
