/** Entities as data: the component registry, the byte form of entities, and prefabs. */
package org.ragnavoxel.ecs.data;
