package org.ragnavoxel.examples.game.play;

import java.util.List;

/** The list of the controls, for the screen and for the command line's help. */
public final class Controls {
    /** Two spaces or more part a key from its meaning. */
    public static final String TEXT =
            """
            W A S D   Move                       1-7       Choose a tool
            Mouse     Look                       Left      Use the tool
            Space     Jump, swim up or rise      Right     Dig; with the shovel, build
            C         Crouch, dive or sink       Q E       Smaller, larger
            Shift     Go faster                  R         Next shape
            F         Fly or walk                Tab       Next material
            Wheel     Tool; in flight, speed     Z         Undo
            T         Hurry the sun              F1        Hide the HUD
            H         Show this help             F3        Statistics
            V         Drive or get out           F4        Show colliders
            Esc       Pause                      F6        Show the load
            F11       Full screen\
            """;

    static final float HEIGHT = 415;

    private static final float WIDTH = 660;

    private Controls() {}

    static void draw(Canvas canvas, float top) {
        float left = (canvas.width() - WIDTH) / 2;
        canvas.box(left, top, WIDTH, HEIGHT, 18, 0xC810151C);
        List<String> lines = TEXT.lines().toList();
        for (int row = 0; row < lines.size(); row++) {
            String[] cells = lines.get(row).split(" {2,}", -1);
            float y = top + 36 + 32 * row;
            for (int column = 0; 2 * column < cells.length; column++) {
                float x = left + 36 + 300 * column;
                canvas.hint(cells[2 * column], "", x, y);
                canvas.text(cells[2 * column + 1], x + 84, y, Canvas.PLAIN.withSize(16));
            }
        }
    }
}
