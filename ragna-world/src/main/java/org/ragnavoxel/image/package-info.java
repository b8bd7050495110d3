/** Reads and writes image files, and gives a game their pixels. */
package org.ragnavoxel.image;
