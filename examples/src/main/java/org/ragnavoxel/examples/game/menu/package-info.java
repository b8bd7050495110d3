/** The game's menus, on the widgets of {@code ragna-ui}. Read {@code Menus} first. */
@NullMarked
package org.ragnavoxel.examples.game.menu;

import org.jspecify.annotations.NullMarked;
