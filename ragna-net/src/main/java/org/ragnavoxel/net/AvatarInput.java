package org.ragnavoxel.net;

/**
 * Marks a replicated component that a player sets on their own avatar, such as where they aim. It
 * goes to the server with each step's input, and from there to the other players. All of them
 * together may take 256 bytes.
 */
public interface AvatarInput {}
