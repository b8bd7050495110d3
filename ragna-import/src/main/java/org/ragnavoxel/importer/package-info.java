/** Makes voxels of meshes and schematics, and terrain of heightmaps. */
package org.ragnavoxel.importer;
