package org.ragnavoxel.input;

import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/**
 * A game's named actions, and all that a player may change about the controls. The threads that may
 * read {@link Input} may read it, and the engine's thread alone changes it. Games do not implement
 * this interface.
 */
public interface InputMap {
    /**
     * Returns the context of a name, and makes it if it is new.
     *
     * @param name ASCII letters, digits, dashes and underscores
     */
    InputContext context(String name);

    /** Returns the contexts in the order in which they were made. */
    List<InputContext> contexts();

    /** Returns the share of a stick's travel, in any direction, that counts as none. */
    double deadZone();

    /** Sets the dead zone, from 0 to 0.9 and by default 0.2. A trigger's is a quarter of it. */
    void setDeadZone(double share);

    /** Returns the player's factor on the speed of looking around, which a camera applies. */
    double sensitivity();

    /** Sets the factor on the speed of looking around, from 0.05 to 20. By default 1. */
    void setSensitivity(double factor);

    /** Returns whether the player wants to push up to look down, which a camera applies. */
    boolean isLookInverted();

    /** Sets whether pushing up looks down. By default false. */
    void setLookInverted(boolean inverted);

    /** Undoes the player's changes: to the defaults, or to what was set before {@link #keepIn}. */
    void reset();

    /**
     * Waits for the player to choose a control: the next press or notch of the wheel, which neither
     * the filters nor the game then see. It completes on the engine's thread. Cancel it to stop
     * waiting; another call does that too.
     */
    CompletableFuture<Control> nextControl();

    /**
     * Takes the player's bindings and settings from a file, if it exists, and from now on has a
     * worker save each change there. Actions may be made before or after. An entry that cannot be
     * understood leaves its default in force, and stays in the file.
     *
     * <p>What the game has set before the first call counts as its defaults. A later call changes
     * to another player's file, and takes nothing along.
     *
     * @return a sentence for each thing that is wrong with the file, which is logged too
     */
    List<String> keepIn(Path file);
}
