package org.ragnavoxel.examples.village;

import org.joml.Vector3d;

/**
 * A villager or an animal, who strolls from place to place around a home.
 *
 * @param shy whether it runs from a player
 */
public record Wanderer(Vector3d home, double rangeMetres, boolean shy) {}
