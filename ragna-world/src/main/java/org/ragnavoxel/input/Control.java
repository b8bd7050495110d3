package org.ragnavoxel.input;

/** Something that a player pushes, and that an {@link InputAction} can be bound to. */
public sealed interface Control permits Key, MouseButton, MouseMotion, GamepadButton {}
