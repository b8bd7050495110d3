/** A bad network on one machine, to try a game with. */
package org.ragnavoxel.net.relay;
