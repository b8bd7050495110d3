package org.ragnavoxel.terrain;

import org.ragnavoxel.terrain.internal.Lattice;

/**
 * What decides the cover of the ground, at points 2 m or more apart. Slopes are right only at the
 * inner points.
 *
 * @param lift a noise that lifts and lowers the lines between covers
 */
record Survey(Lattice heights, Lattice slope, Lattice lift) {}
