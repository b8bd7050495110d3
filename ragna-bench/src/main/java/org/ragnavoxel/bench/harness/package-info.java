/** What every suite uses: JMH, and the report. */
@NullMarked
package org.ragnavoxel.bench.harness;

import org.jspecify.annotations.NullMarked;
