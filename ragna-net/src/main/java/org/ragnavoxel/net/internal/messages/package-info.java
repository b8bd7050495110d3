/** The game's messages, chat and the list of players. */
package org.ragnavoxel.net.internal.messages;
