/**
 * The data of destruction: {@link org.ragnavoxel.destruction.Damage} to do, what is {@link
 * org.ragnavoxel.destruction.Breakable}, and the {@link org.ragnavoxel.destruction.BreakEvent}s
 * that follow. The physics runs it, through {@code org.ragnavoxel.physics.Destruction}.
 */
package org.ragnavoxel.destruction;
