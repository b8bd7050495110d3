package org.ragnavoxel.net.dedicated;

/**
 * How long a server's recent ticks took, without the wait for the next. Immutable.
 *
 * @param ticks how many were measured: up to the last 2,048
 * @param p50Millis the median
 * @param p99Millis the 99th percentile
 * @param maxMillis the longest
 * @param droppedSteps how many steps the server has left out since its start, for being too slow
 */
public record TickStatistics(
        int ticks, double p50Millis, double p99Millis, double maxMillis, long droppedSteps) {}
