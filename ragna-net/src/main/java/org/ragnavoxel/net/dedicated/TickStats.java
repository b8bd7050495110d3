package org.ragnavoxel.net.dedicated;

/**
 * How long a server's recent ticks took, without the wait for the next. Immutable.
 *
 * @param ticks how many were measured: up to the last 2,048
 * @param p50Ms the median
 * @param p99Ms the 99th percentile
 * @param maxMs the longest
 * @param droppedSteps how many steps the server has left out since its start, for being too slow
 */
public record TickStats(int ticks, double p50Ms, double p99Ms, double maxMs, long droppedSteps) {}
