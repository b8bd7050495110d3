/** Replicates damage, pieces, breakable objects and what is told of their breaking. */
package org.ragnavoxel.net.internal.destruction;
