/** Seeded simplex noise, point by point or in batches. */
package org.ragnavoxel.core.noise;
