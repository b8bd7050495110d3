/**
 * Text, rectangles, images and debug lines over the picture. Draw them with {@link
 * org.ragnavoxel.overlay.Overlay} in every frame.
 */
package org.ragnavoxel.overlay;
