package org.ragnavoxel.liquid.internal;

import java.util.function.Consumer;
import org.ragnavoxel.voxel.VolumeBuilder;
import org.ragnavoxel.voxel.internal.storage.Box;

/**
 * A shape that an edit has filled. Where stored voxels are out of date, its change does not show
 * all that it has done.
 *
 * @param paint paints its part of any region of the terrain's finest level
 * @param before the index of the first change of its input that may have its voxels
 */
record Brush(Box voxels, Consumer<VolumeBuilder> paint, int before) {}
