/** Smoke, dust, sparks and spray, which the GPU moves and draws. */
package org.ragnavoxel.particles;
