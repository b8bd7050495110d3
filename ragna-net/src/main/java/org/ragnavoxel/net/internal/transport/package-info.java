/** Carries bytes between two ends, and knows nothing of what they mean. */
package org.ragnavoxel.net.internal.transport;
