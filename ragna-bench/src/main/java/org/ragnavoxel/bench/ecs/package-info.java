/** The ECS beside Artemis-odb, Dominion and flat arrays. */
@NullMarked
package org.ragnavoxel.bench.ecs;

import org.jspecify.annotations.NullMarked;
