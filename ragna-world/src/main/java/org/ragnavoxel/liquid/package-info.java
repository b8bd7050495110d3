/** Liquids that flow: their plugin, sources and drains, and the query for depth and current. */
package org.ragnavoxel.liquid;
