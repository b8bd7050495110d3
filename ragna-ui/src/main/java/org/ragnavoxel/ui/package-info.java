/**
 * Widgets with flexbox layout that work by mouse, keyboard or gamepad. Add the {@link
 * org.ragnavoxel.ui.UiPlugin}, and open a {@link org.ragnavoxel.ui.Screen} with the {@link
 * org.ragnavoxel.ui.Ui}.
 */
package org.ragnavoxel.ui;
