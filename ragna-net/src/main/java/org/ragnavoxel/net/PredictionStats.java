package org.ragnavoxel.net;

/**
 * How far a client's predictions have been from the server's results.
 *
 * @param corrections how often it has had to correct one
 * @param totalMetres the sum of the corrections
 * @param maxMetres the largest
 */
public record PredictionStats(long corrections, double totalMetres, double maxMetres) {
    /** Those of no correction. */
    public static final PredictionStats NONE = new PredictionStats(0, 0, 0);
}
