package org.ragnavoxel.world;

/**
 * Who made an edit. Each author has an undo history of their own. Immutable.
 *
 * @param id a number that the game chooses, such as a player's
 */
public record Author(long id) {
    /** The author of every edit that names no other. */
    public static final Author GAME = new Author(0);
}
