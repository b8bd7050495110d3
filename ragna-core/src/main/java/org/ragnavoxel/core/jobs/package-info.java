/** Background jobs and parallel loops. */
package org.ragnavoxel.core.jobs;
