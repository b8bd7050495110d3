/**
 * The keyboard, the mouse and gamepads. A game reads {@link org.ragnavoxel.input.Input} or the
 * named actions of its {@link org.ragnavoxel.input.InputMap}, and a test feeds an {@link
 * org.ragnavoxel.input.InputSink}.
 */
package org.ragnavoxel.input;
