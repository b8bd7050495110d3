package org.ragnavoxel.liquid.internal;

/**
 * Measures how much liquid the cells of a tile have gained and lost from one mark to the next.
 * Liquid that circles over a rough bed ripples for ever, so their means are compared too.
 */
final class VolumeDrift {
    private final int[] volumes;
    private final long[] sums;
    private final int[] markedVolumes;
    private final double[] markedMeans;
    private long samples;
    private boolean marked;

    VolumeDrift(int cells) {
        volumes = new int[cells];
        sums = new long[cells];
        markedVolumes = new int[cells];
        markedMeans = new double[cells];
    }

    int cells() {
        return volumes.length;
    }

    /** Takes a cell's volume after a step. Each step gives that of every cell. */
    void add(int cell, int volume) {
        volumes[cell] = volume;
        sums[cell] += volume;
        samples++;
    }

    /**
     * Returns the voxels that have moved since the last mark, or the greatest long for the first.
     */
    long mark() {
        if (samples == 0) {
            return marked || cells() == 0 ? 0 : Long.MAX_VALUE;
        }
        double steps = (double) samples / cells();
        long change = 0;
        double meanChange = 0;
        for (int i = 0; i < cells(); i++) {
            double mean = sums[i] / steps;
            change += Math.abs(volumes[i] - markedVolumes[i]);
            meanChange += Math.abs(mean - markedMeans[i]);
            markedVolumes[i] = volumes[i];
            markedMeans[i] = mean;
            sums[i] = 0;
        }
        samples = 0;
        boolean first = !marked;
        marked = true;
        return first ? Long.MAX_VALUE : Math.min(change, Math.round(meanChange));
    }
}
