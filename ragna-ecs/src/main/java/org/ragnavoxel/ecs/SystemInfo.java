package org.ragnavoxel.ecs;

/**
 * A system as {@link Scheduler#systems()} found it.
 *
 * @param name the name it was added under
 * @param stage its stage
 * @param lastMs how many milliseconds its last run took; 0 before the first
 */
public record SystemInfo(String name, Stage stage, double lastMs) {}
