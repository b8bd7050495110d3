/** Sends moving liquids to the players near them, and shows them on clients. */
package org.ragnavoxel.net.internal.liquid;
