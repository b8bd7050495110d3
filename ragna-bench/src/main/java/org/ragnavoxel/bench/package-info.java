/** The command that runs a suite of benchmarks. */
@NullMarked
package org.ragnavoxel.bench;

import org.jspecify.annotations.NullMarked;
