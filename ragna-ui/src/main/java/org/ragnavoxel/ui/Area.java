package org.ragnavoxel.ui;

/** A rectangle in the window, in the units that widgets are sized in. */
public record Area(float x, float y, float width, float height) {}
