package org.ragnavoxel.ui;

import static org.lwjgl.util.yoga.Yoga.YGConfigFree;
import static org.lwjgl.util.yoga.Yoga.YGConfigNew;
import static org.lwjgl.util.yoga.Yoga.YGConfigSetPointScaleFactor;
import static org.lwjgl.util.yoga.Yoga.YGMeasureModeExactly;
import static org.lwjgl.util.yoga.Yoga.YGMeasureModeUndefined;
import static org.lwjgl.util.yoga.Yoga.YGNodeFree;
import static org.lwjgl.util.yoga.Yoga.YGNodeNewWithConfig;
import static org.lwjgl.util.yoga.Yoga.YGNodeSetMeasureFunc;

import java.util.HashMap;
import java.util.Map;
import org.lwjgl.util.yoga.YGMeasureFunc;
import org.lwjgl.util.yoga.YGSize;

/** Makes and frees Yoga's nodes, which only the widgets of open screens have. */
final class FlexNodes implements AutoCloseable {
    private final long config = YGConfigNew();
    private final Map<Long, Element> leaves = new HashMap<>();
    private final YGMeasureFunc measure = YGMeasureFunc.create(this::measure);

    long create(Element widget) {
        long node = YGNodeNewWithConfig(config);
        if (widget instanceof Leaf<?>) {
            leaves.put(node, widget);
            YGNodeSetMeasureFunc(node, measure);
        }
        return node;
    }

    void free(long node) {
        leaves.remove(node);
        YGNodeFree(node);
    }

    /** Has edges fall on the picture's pixels. */
    void setPixelsAUnit(float pixels) {
        YGConfigSetPointScaleFactor(config, pixels);
    }

    @Override
    public void close() {
        measure.free();
        YGConfigFree(config);
    }

    @SuppressWarnings("UnusedVariable") // Yoga itself holds the height to its limits.
    private void measure(
            long node, float width, int widthMode, float height, int heightMode, YGSize out) {
        if (leaves.get(node) instanceof Leaf<?> leaf) {
            float room =
                    widthMode == YGMeasureModeUndefined
                            ? Float.POSITIVE_INFINITY
                            : Math.max(width, 0);
            float wanted =
                    widthMode == YGMeasureModeExactly
                            ? room
                            : Math.min(leaf.widthWithin(room), room);
            out.set(wanted, leaf.heightAt(wanted));
        }
    }
}
