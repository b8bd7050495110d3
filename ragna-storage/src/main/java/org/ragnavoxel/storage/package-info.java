/** Saves worlds to a folder, so that nothing acknowledged is lost. */
package org.ragnavoxel.storage;
