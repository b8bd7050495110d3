package org.ragnavoxel.ecs.data;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import org.ragnavoxel.ecs.Entity;

/**
 * Marks a {@code long} field that holds {@link Entity#bits()}, so that it is remapped like a field
 * of type {@link Entity} while its component stays split. {@link Entity#NONE} refers to nothing.
 */
@Documented
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.FIELD)
public @interface EntityRef {}
