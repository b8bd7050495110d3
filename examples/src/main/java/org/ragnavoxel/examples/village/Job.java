package org.ragnavoxel.examples.village;

/** What the villagers want done. */
public enum Job {
    CAVE("Drain the cave", "Dig through the bank of earth that holds its pool"),
    TOWER("Fell the tower onto the mark", "Cut away the side that faces the mark"),
    DAM("Empty the mill pond", "A charge will open the dam"),
    BRIDGE("Bring down the bridge", "Blast it where its two trestles stand");

    public final String title;
    public final String hint;

    Job(String title, String hint) {
        this.title = title;
        this.hint = hint;
    }
}
