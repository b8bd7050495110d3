/** Loads models, images and sounds again when their files change (hot reload). */
package org.ragnavoxel.reload;
