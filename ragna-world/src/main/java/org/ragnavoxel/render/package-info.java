/**
 * The picture. A {@link org.ragnavoxel.render.Renderer} draws what a {@link
 * org.ragnavoxel.render.Camera} sees, with the effects of a {@link org.ragnavoxel.render.Quality}
 * and a {@link org.ragnavoxel.render.RendererConfig}. An application makes the renderer, from
 * {@code ragna-render-vulkan}.
 */
package org.ragnavoxel.render;
