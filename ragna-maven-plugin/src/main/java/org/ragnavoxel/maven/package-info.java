/** The Maven plugin that packs a game with a Java runtime. */
@NullMarked
package org.ragnavoxel.maven;

import org.jspecify.annotations.NullMarked;
