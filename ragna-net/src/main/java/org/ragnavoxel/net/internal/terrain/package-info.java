/** Replicates the terrain: its changes, the state of its chunks, and the clients' own edits. */
package org.ragnavoxel.net.internal.terrain;
