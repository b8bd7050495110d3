package org.ragnavoxel.examples.game.play;

import org.ragnavoxel.input.Key;

/** The slots of the hotbar, in order. */
public enum Tool {
    DIG("Dig", Key.DIGIT_1),
    BUILD("Build", Key.DIGIT_2),
    PAINT("Paint", Key.DIGIT_3),
    AXE("Axe", Key.DIGIT_4),
    CHARGE("Charge", Key.DIGIT_5),
    TORCH("Torch", Key.DIGIT_6),
    HAMMER("Hammer", Key.DIGIT_7);

    final String label;
    private final Key key;

    Tool(String label, Key key) {
        this.label = label;
        this.key = key;
    }

    public Key key() {
        return key;
    }
}
