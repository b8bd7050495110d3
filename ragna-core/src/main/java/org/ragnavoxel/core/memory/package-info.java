/** Off-heap containers. */
package org.ragnavoxel.core.memory;
