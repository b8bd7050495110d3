/**
 * How much of each cell of a world is opaque, as a 3D texture for a game's own use. See {@link
 * org.ragnavoxel.occupancy.Occupancy}.
 */
package org.ragnavoxel.occupancy;
