/**
 * Components for what moves freely. An entity with a {@link org.ragnavoxel.objects.Transform} is
 * drawn if it has a {@link org.ragnavoxel.objects.VoxelObject}, which shows an {@link
 * org.ragnavoxel.objects.ObjectModel}, and gives light if it has a {@link
 * org.ragnavoxel.objects.PointLight}.
 */
package org.ragnavoxel.objects;
