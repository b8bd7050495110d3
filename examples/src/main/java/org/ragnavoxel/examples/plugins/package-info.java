/** Plugins that the samples install. They use the exported API alone. */
@NullMarked
package org.ragnavoxel.examples.plugins;

import org.jspecify.annotations.NullMarked;
