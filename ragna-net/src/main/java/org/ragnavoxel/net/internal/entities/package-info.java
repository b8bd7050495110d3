/** Replicates entities and their components, by each player's interest. */
package org.ragnavoxel.net.internal.entities;
