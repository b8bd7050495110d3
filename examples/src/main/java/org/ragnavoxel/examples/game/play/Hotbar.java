package org.ragnavoxel.examples.game.play;

import java.math.BigDecimal;
import java.util.List;
import org.ragnavoxel.examples.game.art.Icons;
import org.ragnavoxel.overlay.OverlayImage;
import org.ragnavoxel.voxel.Palette;

/** Draws the tools, and over them the settings of the chosen one. */
record Hotbar(Toolbox tools, Controls controls, Palette palette) {
    private static final float SLOT = 64;
    private static final float GAP = 6;
    private static final float SWATCH = 28;

    void draw(Canvas canvas) {
        List<Tool> all = tools.tool.options;
        float left = (canvas.width() - all.size() * (SLOT + GAP) + GAP) / 2;
        float top = canvas.height() - SLOT - 24;
        for (int i = 0; i < all.size(); i++) {
            boolean chosen = all.get(i) == tools.tool.get();
            float x = left + i * (SLOT + GAP);
            canvas.box(x, top, SLOT, SLOT, 12, chosen ? 0xC8202833 : Canvas.GLASS);
            canvas.icon(
                    iconOf(all.get(i)),
                    x + SLOT / 2 + 1,
                    top + SLOT / 2 + 1,
                    42,
                    chosen ? 0xFFFFFFFF : 0xD0FFFFFF);
            canvas.text(
                    controls.nameOf(controls.slotOf(all.get(i))),
                    x + 11,
                    top + 12,
                    Canvas.HEADING.withSize(12).withColour(chosen ? Canvas.GOLD : Canvas.FAINT));
            if (chosen) {
                canvas.outline(x, top, SLOT, SLOT, 12, Canvas.GOLD);
            }
        }
        String caption = tools.tool.get().label + "  ·  " + settings();
        canvas.caption(caption, canvas.width() / 2, top - 23);
        tools.brush()
                .filter(Hotbar::hasMaterials)
                .ifPresent(brush -> drawSwatches(canvas, brush, top - 76));
        drawKeys(canvas);
    }

    private String settings() {
        return switch (tools.tool.get()) {
            case AXE -> "aim at a trunk";
            case HAMMER -> "breaks glass, wood and brick";
            case TORCH -> "on the ground or a wall";
            case CHARGE -> metres(2 * tools.charges.radiusMetres.get()) + " blast";
            case DIG, BUILD, PAINT -> {
                Brush brush = tools.brush().orElseThrow();
                String form = metres(brush.widthMetres.get()) + " " + brush.shape.get().label;
                yield hasMaterials(brush)
                        ? form + " of " + palette.material(brush.material.get()).name()
                        : form;
            }
        };
    }

    private void drawSwatches(Canvas canvas, Brush brush, float top) {
        List<Integer> ids = brush.material.options;
        float x = (canvas.width() - ids.size() * (SWATCH + GAP) + GAP) / 2;
        for (int id : ids) {
            canvas.box(x, top, SWATCH, SWATCH, 8, Canvas.GLASS);
            canvas.box(
                    x + 3,
                    top + 3,
                    SWATCH - 6,
                    SWATCH - 6,
                    5,
                    Canvas.OPAQUE | palette.material(id).colour());
            if (id == brush.material.get()) {
                canvas.outline(x - 1, top - 1, SWATCH + 2, SWATCH + 2, 9, Canvas.GOLD);
            }
            x += SWATCH + GAP;
        }
    }

    private void drawKeys(Canvas canvas) {
        float x = canvas.width() - 210;
        float y = canvas.height() - 35;
        if (tools.brush().isPresent() || tools.tool.get() == Tool.CHARGE) {
            canvas.hint(controls.nameOf(controls.smaller), "Smaller", x, y);
            canvas.hint(controls.nameOf(controls.larger), "Larger", x, y - 30);
        }
        if (tools.brush().isPresent()) {
            canvas.hint(controls.nameOf(controls.shape), "Shape", x, y - 60);
        }
        if (tools.brush().filter(Hotbar::hasMaterials).isPresent()) {
            canvas.hint(controls.nameOf(controls.material), "Material", x, y - 90);
        }
    }

    private static boolean hasMaterials(Brush brush) {
        return brush.material.get() != Palette.AIR;
    }

    private static String metres(double metres) {
        return BigDecimal.valueOf(metres).stripTrailingZeros().toPlainString() + " m";
    }

    private static OverlayImage iconOf(Tool tool) {
        return switch (tool) {
            case DIG -> Icons.SHOVEL;
            case BUILD -> Icons.BRICKS;
            case PAINT -> Icons.BRUSH;
            case AXE -> Icons.AXE;
            case CHARGE -> Icons.CHARGE;
            case TORCH -> Icons.TORCH;
            case HAMMER -> Icons.HAMMER;
        };
    }
}
