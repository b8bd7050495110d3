/** The job system beside parallel streams. */
@NullMarked
package org.ragnavoxel.bench.jobs;

import org.jspecify.annotations.NullMarked;
