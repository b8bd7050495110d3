/**
 * The loop of a game. Start with {@link org.ragnavoxel.app.Application}, which owns the renderer,
 * the ECS world, the input, the camera and the terrain.
 */
package org.ragnavoxel.app;
