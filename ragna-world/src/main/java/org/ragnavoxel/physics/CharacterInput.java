package org.ragnavoxel.physics;

import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.ragnavoxel.physics.internal.character.CharacterMotor;
import org.ragnavoxel.physics.internal.character.Intent;
import org.ragnavoxel.voxel.internal.checks.Checks;

/**
 * What a character is told to do in one step. Immutable, and data for the component registry.
 *
 * @param move the velocity that it strives for, as for {@link CharacterController#move}
 * @param jumpMetres how high it jumps if it can, up to 100, or 0 for no jump
 * @param crouch whether it crouches
 * @param fly whether it flies, as for {@link CharacterController#fly}
 */
public record CharacterInput(Vector3dc move, double jumpMetres, boolean crouch, boolean fly) {
    /** Stands still. */
    public static final CharacterInput NONE = new CharacterInput(new Vector3d(), 0, false);

    /** Copies the vector, and refuses what is out of range. */
    public CharacterInput {
        Checks.within("A character's speed", move.length(), 0, CharacterMotor.MAX_SPEED);
        Checks.within("A jump's height", jumpMetres, 0, 100);
        move = new Vector3d(move);
    }

    /** Makes one that does not fly. */
    public CharacterInput(Vector3dc move, double jumpMetres, boolean crouch) {
        this(move, jumpMetres, crouch, false);
    }

    static CharacterInput of(Intent intent) {
        return new CharacterInput(intent.move, intent.jumpMetres, intent.crouch, intent.fly);
    }

    Intent writeTo(Intent intent) {
        intent.move.set(move);
        intent.jumpMetres = jumpMetres;
        intent.crouch = crouch;
        intent.fly = fly;
        return intent;
    }
}
