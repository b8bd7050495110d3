/** Quantises, packs and interpolates poses. */
package org.ragnavoxel.net.internal.poses;
