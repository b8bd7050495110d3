package org.ragnavoxel.nav;

/**
 * Counts of a {@link Navigation}.
 *
 * @param agents the entities with a {@link NavAgent} at the last step
 * @param searches the queries and the agents that wait for a path
 * @param tiles the tiles in memory, of all profiles
 * @param tilesBuilt the tiles that have been built or rebuilt for this terrain
 */
public record NavStats(int agents, int searches, int tiles, long tilesBuilt) {}
