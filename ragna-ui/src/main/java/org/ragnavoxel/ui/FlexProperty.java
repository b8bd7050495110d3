package org.ragnavoxel.ui;

import static org.lwjgl.util.yoga.Yoga.YGAlignAuto;
import static org.lwjgl.util.yoga.Yoga.YGAlignStretch;
import static org.lwjgl.util.yoga.Yoga.YGDisplayFlex;
import static org.lwjgl.util.yoga.Yoga.YGEdgeBottom;
import static org.lwjgl.util.yoga.Yoga.YGEdgeHorizontal;
import static org.lwjgl.util.yoga.Yoga.YGEdgeLeft;
import static org.lwjgl.util.yoga.Yoga.YGEdgeRight;
import static org.lwjgl.util.yoga.Yoga.YGEdgeTop;
import static org.lwjgl.util.yoga.Yoga.YGEdgeVertical;
import static org.lwjgl.util.yoga.Yoga.YGFlexDirectionColumn;
import static org.lwjgl.util.yoga.Yoga.YGGutterAll;
import static org.lwjgl.util.yoga.Yoga.YGJustifyFlexStart;
import static org.lwjgl.util.yoga.Yoga.YGNodeStyleSetAlignItems;
import static org.lwjgl.util.yoga.Yoga.YGNodeStyleSetAlignSelf;
import static org.lwjgl.util.yoga.Yoga.YGNodeStyleSetBorder;
import static org.lwjgl.util.yoga.Yoga.YGNodeStyleSetDisplay;
import static org.lwjgl.util.yoga.Yoga.YGNodeStyleSetFlexDirection;
import static org.lwjgl.util.yoga.Yoga.YGNodeStyleSetFlexWrap;
import static org.lwjgl.util.yoga.Yoga.YGNodeStyleSetGap;
import static org.lwjgl.util.yoga.Yoga.YGNodeStyleSetHeight;
import static org.lwjgl.util.yoga.Yoga.YGNodeStyleSetHeightAuto;
import static org.lwjgl.util.yoga.Yoga.YGNodeStyleSetHeightPercent;
import static org.lwjgl.util.yoga.Yoga.YGNodeStyleSetJustifyContent;
import static org.lwjgl.util.yoga.Yoga.YGNodeStyleSetMargin;
import static org.lwjgl.util.yoga.Yoga.YGNodeStyleSetMaxWidth;
import static org.lwjgl.util.yoga.Yoga.YGNodeStyleSetMaxWidthPercent;
import static org.lwjgl.util.yoga.Yoga.YGNodeStyleSetOverflow;
import static org.lwjgl.util.yoga.Yoga.YGNodeStyleSetPadding;
import static org.lwjgl.util.yoga.Yoga.YGNodeStyleSetPosition;
import static org.lwjgl.util.yoga.Yoga.YGNodeStyleSetPositionType;
import static org.lwjgl.util.yoga.Yoga.YGNodeStyleSetWidth;
import static org.lwjgl.util.yoga.Yoga.YGNodeStyleSetWidthAuto;
import static org.lwjgl.util.yoga.Yoga.YGNodeStyleSetWidthPercent;
import static org.lwjgl.util.yoga.Yoga.YGOverflowVisible;
import static org.lwjgl.util.yoga.Yoga.YGPositionTypeRelative;
import static org.lwjgl.util.yoga.Yoga.YGWrapNoWrap;

import org.lwjgl.util.yoga.Yoga;

/** A flexbox property, with the value that a new Yoga node has and the way to give it another. */
@SuppressWarnings("ImmutableEnumChecker") // The setters hold no state.
enum FlexProperty {
    /** Pixels, or a percentage with a minus sign. */
    WIDTH(
            Float.NaN,
            (node, value) -> {
                if (value < 0) {
                    YGNodeStyleSetWidthPercent(node, -value);
                } else if (Float.isNaN(value)) {
                    YGNodeStyleSetWidthAuto(node);
                } else {
                    YGNodeStyleSetWidth(node, value);
                }
            }),
    /** Pixels, or a percentage with a minus sign. */
    HEIGHT(
            Float.NaN,
            (node, value) -> {
                if (value < 0) {
                    YGNodeStyleSetHeightPercent(node, -value);
                } else if (Float.isNaN(value)) {
                    YGNodeStyleSetHeightAuto(node);
                } else {
                    YGNodeStyleSetHeight(node, value);
                }
            }),
    MIN_WIDTH(Float.NaN, Yoga::YGNodeStyleSetMinWidth),
    MIN_HEIGHT(Float.NaN, Yoga::YGNodeStyleSetMinHeight),
    /** Pixels, or a percentage with a minus sign. */
    MAX_WIDTH(
            Float.NaN,
            (node, value) -> {
                if (value < 0) {
                    YGNodeStyleSetMaxWidthPercent(node, -value);
                } else {
                    YGNodeStyleSetMaxWidth(node, value);
                }
            }),
    MAX_HEIGHT(Float.NaN, Yoga::YGNodeStyleSetMaxHeight),
    GROW(0, Yoga::YGNodeStyleSetFlexGrow),
    SHRINK(0, Yoga::YGNodeStyleSetFlexShrink),
    BASIS(Float.NaN, Yoga::YGNodeStyleSetFlexBasis),
    MARGIN_X(0, (node, value) -> YGNodeStyleSetMargin(node, YGEdgeHorizontal, value)),
    MARGIN_Y(0, (node, value) -> YGNodeStyleSetMargin(node, YGEdgeVertical, value)),
    PADDING_X(0, (node, value) -> YGNodeStyleSetPadding(node, YGEdgeHorizontal, value)),
    PADDING_Y(0, (node, value) -> YGNodeStyleSetPadding(node, YGEdgeVertical, value)),
    /** Room at the right for a scroll bar. */
    GUTTER(0, (node, value) -> YGNodeStyleSetBorder(node, YGEdgeRight, value)),
    GAP(0, (node, value) -> YGNodeStyleSetGap(node, YGGutterAll, value)),
    LEFT(Float.NaN, (node, value) -> YGNodeStyleSetPosition(node, YGEdgeLeft, value)),
    TOP(Float.NaN, (node, value) -> YGNodeStyleSetPosition(node, YGEdgeTop, value)),
    RIGHT(Float.NaN, (node, value) -> YGNodeStyleSetPosition(node, YGEdgeRight, value)),
    BOTTOM(Float.NaN, (node, value) -> YGNodeStyleSetPosition(node, YGEdgeBottom, value)),
    POSITION(
            YGPositionTypeRelative, (node, value) -> YGNodeStyleSetPositionType(node, (int) value)),
    DIRECTION(
            YGFlexDirectionColumn, (node, value) -> YGNodeStyleSetFlexDirection(node, (int) value)),
    WRAP(YGWrapNoWrap, (node, value) -> YGNodeStyleSetFlexWrap(node, (int) value)),
    JUSTIFY(YGJustifyFlexStart, (node, value) -> YGNodeStyleSetJustifyContent(node, (int) value)),
    ALIGN_ITEMS(YGAlignStretch, (node, value) -> YGNodeStyleSetAlignItems(node, (int) value)),
    ALIGN_SELF(YGAlignAuto, (node, value) -> YGNodeStyleSetAlignSelf(node, (int) value)),
    OVERFLOW(YGOverflowVisible, (node, value) -> YGNodeStyleSetOverflow(node, (int) value)),
    DISPLAY(YGDisplayFlex, (node, value) -> YGNodeStyleSetDisplay(node, (int) value));

    interface Setter {
        void set(long node, float value);
    }

    final float initial;
    final Setter setter;

    FlexProperty(float initial, Setter setter) {
        this.initial = initial;
        this.setter = setter;
    }
}
