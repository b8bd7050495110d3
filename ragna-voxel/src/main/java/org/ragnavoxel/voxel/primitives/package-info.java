/**
 * Shapes to stamp into a world, in metres and at any level of detail. Make each with {@link
 * org.ragnavoxel.voxel.primitives.Primitive}, and gather them in a {@link
 * org.ragnavoxel.voxel.primitives.PrimitiveSet}.
 */
package org.ragnavoxel.voxel.primitives;
