/**
 * The loop that a game and a server share. An {@link org.ragnavoxel.engine.Engine} runs an ECS
 * world through the {@linkplain org.ragnavoxel.engine.Phase phases} of each frame, and {@linkplain
 * org.ragnavoxel.engine.Plugin plugins} give it its features. Nothing here needs a renderer.
 */
package org.ragnavoxel.engine;
