package org.ragnavoxel.net;

/**
 * A player who is kept out. Immutable.
 *
 * @param identity their fingerprint
 * @param name the name that they last had here, or an empty one
 * @param reason what they are shown
 */
public record Ban(String identity, String name, String reason) {}
