/** Figures of rigid parts, and the keyframed clips that move them. */
package org.ragnavoxel.animation;
