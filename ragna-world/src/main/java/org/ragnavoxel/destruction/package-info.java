/**
 * What breaks off the terrain and goes back into it. {@code Physics} runs it, and {@link
 * org.ragnavoxel.destruction.DestructionCauses} tells its edits from a game's own.
 */
package org.ragnavoxel.destruction;
