/** Screens for a game's developers: an inspector of entities and a profiler. */
package org.ragnavoxel.ui.tools;
