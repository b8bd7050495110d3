/**
 * Endless worlds. A {@link org.ragnavoxel.streaming.ChunkStreamer} keeps one generated, drawn and
 * saved around the camera, as far and as finely as its {@link
 * org.ragnavoxel.streaming.StreamingConfig} says.
 */
package org.ragnavoxel.streaming;
