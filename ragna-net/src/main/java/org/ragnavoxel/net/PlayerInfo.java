package org.ragnavoxel.net;

/**
 * A player as the others see them. Immutable.
 *
 * @param id the server's {@link NetPlayer#id}
 * @param name plain text
 * @param isHost whether they play in the server's own engine
 */
public record PlayerInfo(int id, String name, boolean isHost) {}
