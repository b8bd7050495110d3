/** Reading and stamping models, beside plain loops. */
@NullMarked
package org.ragnavoxel.bench.models;

import org.jspecify.annotations.NullMarked;
