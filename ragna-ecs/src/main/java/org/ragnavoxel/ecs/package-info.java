/** Entities, components, queries and systems. Start at {@link org.ragnavoxel.ecs.World}. */
package org.ragnavoxel.ecs;
