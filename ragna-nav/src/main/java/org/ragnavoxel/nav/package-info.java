/** Paths through voxel worlds for walkers, swimmers and fliers, and agents that follow them. */
package org.ragnavoxel.nav;
