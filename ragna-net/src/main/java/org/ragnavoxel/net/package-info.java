/** Multiplayer as a game sees it: the protocol, the server, the client and their settings. */
package org.ragnavoxel.net;
