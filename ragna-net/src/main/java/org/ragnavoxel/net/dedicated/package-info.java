/** A server that runs by itself: its settings file, its console, autosave and backups. */
package org.ragnavoxel.net.dedicated;
