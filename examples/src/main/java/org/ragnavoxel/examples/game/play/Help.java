package org.ragnavoxel.examples.game.play;

import java.util.List;
import org.ragnavoxel.app.ThirdPersonCamera;
import org.ragnavoxel.input.InputAction;
import org.ragnavoxel.input.InputMap;

/** Lists the actions with what they are bound to. */
final class Help {
    private static final float COLUMN = 330;
    private static final float ROW = 30;

    private Help() {}

    static void draw(Canvas canvas, Controls controls, InputMap map) {
        List<InputAction> actions =
                map.contexts().stream()
                        .filter(context -> !context.name().equals(ThirdPersonCamera.CONTEXT))
                        .flatMap(context -> context.actions().stream())
                        .filter(action -> !controls.nameOf(action).isEmpty())
                        .toList();
        int rows = Math.ceilDiv(actions.size(), 3);
        float left = (canvas.width() - 3 * COLUMN) / 2;
        float top = (canvas.height() - rows * ROW) / 2;
        canvas.box(left - 24, top - 24, 3 * COLUMN + 48, rows * ROW + 48, 18, 0xC810151C);
        for (int i = 0; i < actions.size(); i++) {
            int row = i % rows;
            int column = i / rows;
            InputAction action = actions.get(i);
            canvas.hint(
                    controls.nameOf(action),
                    action.label(),
                    left + column * COLUMN,
                    top + (row + 0.5f) * ROW);
        }
    }
}
