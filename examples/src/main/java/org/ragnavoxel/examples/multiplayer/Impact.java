package org.ragnavoxel.examples.multiplayer;

import org.joml.Vector3dc;

/** The message that a body has struck something. Only the server's physics knows of that. */
public record Impact(Vector3dc point, float speed, float kg) {}
