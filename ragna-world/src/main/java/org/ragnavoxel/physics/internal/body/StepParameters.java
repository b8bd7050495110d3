package org.ragnavoxel.physics.internal.body;

/**
 * What all bodies share in one step.
 *
 * @param lulls whether calm bodies are put to sleep in it. One that is awake wakes all that it
 *     touches, so a heap sleeps only if all of it is told to in the same step.
 */
public record StepParameters(double seconds, double gravity, boolean lulls) {}
