package org.ragnavoxel.physics;

import org.ragnavoxel.ecs.Entity;

/**
 * Something has entered or left a {@link Trigger}.
 *
 * @param trigger the trigger's entity
 * @param entity that of the body or the character
 */
public record TriggerEvent(Entity trigger, Entity entity) {}
