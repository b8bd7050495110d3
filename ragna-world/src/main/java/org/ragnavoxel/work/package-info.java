/** Waiting for work on other threads, and keeping those threads away from what belongs to one. */
package org.ragnavoxel.work;
