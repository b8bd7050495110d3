package org.ragnavoxel.overlay;

import java.util.Objects;
import org.joml.Vector3dc;
import org.ragnavoxel.overlay.internal.ShapedText;
import org.ragnavoxel.render.internal.OverlayList;
import org.ragnavoxel.render.internal.RenderBackend;
import org.ragnavoxel.render.internal.WorldLines;
import org.ragnavoxel.work.ThreadGuard;

/**
 * Draws text, rectangles, images and lines over the picture. What is drawn lasts for one frame, so
 * draw it in each, from {@code onUpdate} or a frame system; later calls lie over earlier ones.
 *
 * <p>Lengths are logical pixels from the top left corner, which look equally large on ordinary and
 * HiDPI monitors. Colours are 0xAARRGGBB in sRGB, so opaque white is 0xFFFFFFFF. A length that is
 * not finite, or a size below 0, throws. Only the thread that runs the application may call it, and
 * it needs no closing.
 */
public final class Overlay {
    private static final String WHAT = "The overlay";
    private static final float MAX_PIXELS = 1e9f;
    private static final float WORLD_LINE_PIXELS = 1.5f;

    private final RenderBackend backend;
    private final ThreadGuard guard;
    private final OverlayList list;
    private final DrawingState state;
    private final Typesetter typesetter;
    private boolean recording;

    Overlay(RenderBackend backend, ThreadGuard guard) {
        this.guard = guard;
        this.backend = backend;
        list = backend.overlay();
        state = new DrawingState(list);
        typesetter = new Typesetter(backend, list, state);
    }

    /** Forgets what was drawn, and any clip, scale or fade. */
    void clear() {
        list.clear();
        state.reset();
    }

    /** Keeps a clip, scale or fade that the game has left from reaching what plugins draw. */
    void resetState() {
        state.reset();
    }

    /**
     * Runs code that draws, and also keeps what it draws, but for debug lines, in place of what a
     * recording held.
     *
     * @throws IllegalStateException if that code records or replays too
     */
    public void record(OverlayRecording into, Runnable drawing) {
        requireNotRecording();
        into.clear();
        int first = list.count();
        recording = true;
        try {
            drawing.run();
        } finally {
            recording = false;
        }
        into.items.addAll(list, first);
        into.madeFor(backend.width(), backend.height(), backend.window().contentScale());
    }

    /**
     * Draws a recording just as it was made, whatever the clip, the scale and the fade are now.
     *
     * @return false, with nothing drawn, if it must be recorded again: it is new, or the picture
     *     has another size or scale
     */
    public boolean replay(OverlayRecording recorded) {
        requireNotRecording();
        boolean suits =
                recorded.suits(backend.width(), backend.height(), backend.window().contentScale());
        if (suits) {
            list.addAll(recorded.items, 0);
        }
        return suits;
    }

    /** Keeps the clip, the scale and the fade, for {@link #restore} to go back to. */
    public void save() {
        guard.requireOwner(WHAT);
        state.save();
    }

    /**
     * Goes back to the clip, the scale and the fade of the matching {@link #save}. Each frame
     * starts with none of them.
     *
     * @throws IllegalStateException if nothing is saved
     */
    public void restore() {
        guard.requireOwner(WHAT);
        state.restore();
    }

    /** Confines what follows to a rectangle, within any earlier clip. Debug lines ignore it. */
    public void clip(float x, float y, float width, float height) {
        guard.requireOwner(WHAT);
        requirePoint(x, y);
        state.clip(snap(x), snap(y), farEdge(x, width), farEdge(y, height));
    }

    /**
     * Enlarges what follows, about the top left corner, and keeps it sharp. {@link #width} and
     * {@link #height} shrink to match. All factors together stay between 1/16 and 16.
     */
    public void scale(float factor) {
        guard.requireOwner(WHAT);
        state.scale(factor);
    }

    /** Multiplies the opacity of each thing that follows, by a share from 0 to 1. */
    public void fade(float opacity) {
        guard.requireOwner(WHAT);
        state.fade(opacity);
    }

    /** Returns the width of the picture in logical pixels. */
    public float width() {
        guard.requireOwner(WHAT);
        return backend.width() / scale();
    }

    /** Returns the height of the picture in logical pixels. */
    public float height() {
        guard.requireOwner(WHAT);
        return backend.height() / scale();
    }

    /**
     * Fills a rectangle. Its edges are moved to the nearest edges of pixels, to keep them sharp.
     */
    public void rectangle(float x, float y, float width, float height, int argb) {
        roundedRectangle(x, y, width, height, 0, argb);
    }

    /** Fills a rectangle with round corners. With a radius of half its side, a square is a disc. */
    public void roundedRectangle(
            float x, float y, float width, float height, float radius, int argb) {
        guard.requireOwner(WHAT);
        box(x, y, width, height, radius, 0, argb);
    }

    /** Draws a border along the inside of a rectangle, whose corners may be round. */
    public void outline(
            float x, float y, float width, float height, float radius, float thickness, int argb) {
        guard.requireOwner(WHAT);
        if (requireSize(thickness) > 0) {
            box(x, y, width, height, radius, Math.max(1, Math.round(thickness * scale())), argb);
        }
    }

    /** Draws the soft shadow of a rounded rectangle, which reaches {@code blur} beyond it. */
    public void shadow(
            float x, float y, float width, float height, float radius, float blur, int argb) {
        guard.requireOwner(WHAT);
        requirePoint(x, y);
        float reach = Math.max(requireSize(blur) * scale(), 0.5f);
        float left = snap(x) - reach;
        float top = snap(y) - reach;
        float right = farEdge(x, width) + reach;
        float bottom = farEdge(y, height) + reach;
        float round =
                Math.min(
                        requireSize(radius) * scale() + 2 * reach,
                        Math.min(right - left, bottom - top) / 2);
        list.addShape(
                OverlayList.SHADOW, state.faded(argb), left, top, right, bottom, round, reach);
    }

    /** Draws a smooth line with round ends. */
    public void line(float x0, float y0, float x1, float y1, float thickness, int argb) {
        guard.requireOwner(WHAT);
        requirePoint(x0, y0);
        requirePoint(x1, y1);
        float scale = scale();
        float radius = requireSize(thickness) * scale / 2;
        list.addShape(
                OverlayList.LINE,
                state.faded(argb),
                x0 * scale,
                y0 * scale,
                x1 * scale,
                y1 * scale,
                radius,
                0);
    }

    /** Stretches an image over a rectangle. */
    public void image(OverlayImage image, float x, float y, float width, float height) {
        image(image, x, y, width, height, 0xFFFFFFFF);
    }

    /** Stretches an image over a rectangle, with its colours and alpha multiplied by a tint. */
    public void image(OverlayImage image, float x, float y, float width, float height, int tint) {
        guard.requireOwner(WHAT);
        Objects.requireNonNull(image, "image");
        requirePoint(x, y);
        float left = snap(x);
        float top = snap(y);
        float right = farEdge(x, width);
        float bottom = farEdge(y, height);
        if (right > left && bottom > top) {
            int kind = image.pixelated ? OverlayList.PIXELATED : OverlayList.IMAGE;
            list.addBitmap(
                    kind,
                    state.faded(tint),
                    left,
                    top,
                    right,
                    bottom,
                    image.bitmapFor(right - left, bottom - top));
        }
    }

    /**
     * Draws text whose first line has its top at {@code y}. Each {@code \n} starts a new line, and
     * no other character has a special meaning.
     *
     * @param x where the lines start, have their middle or end, as the style says
     */
    public void text(CharSequence text, float x, float y, TextStyle style) {
        guard.requireOwner(WHAT);
        requirePoint(x, y);
        ShapedText shaped = style.font().stack.shape(Objects.requireNonNull(text, "text"));
        typesetter.set(shaped, x, y, style, style.colour(), scale());
    }

    /**
     * Draws text that has been laid out, such as a wrapped paragraph, with its top at {@code y}.
     */
    public void text(TextLayout text, float x, float y) {
        guard.requireOwner(WHAT);
        text(text, x, y, text.style().colour());
    }

    /** Draws text that has been laid out, in another colour than its style's. */
    public void text(TextLayout text, float x, float y, int argb) {
        guard.requireOwner(WHAT);
        requirePoint(x, y);
        typesetter.set(text.shaped, x, y, text.style(), argb, scale());
    }

    /**
     * Draws a debug line between two points in world metres, as the frame's final camera sees it.
     * Nothing in the world hides it, and it lies under the rest of the overlay.
     */
    public void worldLine(Vector3dc from, Vector3dc to, int argb) {
        guard.requireOwner(WHAT);
        requireFinite(from, to);
        list.worldLines()
                .add(
                        from.x(),
                        from.y(),
                        from.z(),
                        to.x(),
                        to.y(),
                        to.z(),
                        WORLD_LINE_PIXELS * scale(),
                        argb);
    }

    /** Draws the edges of a box between two corners in world metres, as debug lines. */
    public void worldBox(Vector3dc min, Vector3dc max, int argb) {
        guard.requireOwner(WHAT);
        requireFinite(min, max);
        WorldLines lines = list.worldLines();
        float pixels = WORLD_LINE_PIXELS * scale();
        for (int edge = 0; edge < 4; edge++) {
            Vector3dc a = (edge & 1) == 0 ? min : max;
            Vector3dc b = (edge & 2) == 0 ? min : max;
            lines.add(min.x(), a.y(), b.z(), max.x(), a.y(), b.z(), pixels, argb);
            lines.add(a.x(), min.y(), b.z(), a.x(), max.y(), b.z(), pixels, argb);
            lines.add(a.x(), b.y(), min.z(), a.x(), b.y(), max.z(), pixels, argb);
        }
    }

    private void box(
            float x, float y, float width, float height, float radius, float border, int argb) {
        requirePoint(x, y);
        float left = snap(x);
        float top = snap(y);
        float right = farEdge(x, width);
        float bottom = farEdge(y, height);
        float round =
                Math.min(requireSize(radius) * scale(), Math.min(right - left, bottom - top) / 2);
        if (right > left && bottom > top) {
            list.addShape(
                    OverlayList.RECTANGLE,
                    state.faded(argb),
                    left,
                    top,
                    right,
                    bottom,
                    round,
                    border);
        }
    }

    private void requireNotRecording() {
        guard.requireOwner(WHAT);
        if (recording) {
            throw new IllegalStateException(
                    "The overlay cannot record or replay within a recording");
        }
    }

    private float scale() {
        return backend.window().contentScale() * state.scale();
    }

    private float snap(float logical) {
        return (float) Math.floor(logical * scale() + 0.5f);
    }

    private float farEdge(float start, float size) {
        return snap(start + requireSize(size));
    }

    private static float requireSize(float size) {
        if (!(size >= 0 && size <= MAX_PIXELS)) {
            throw new IllegalArgumentException(
                    "A size in the overlay must be from 0 to a billion pixels, not " + size);
        }
        return size;
    }

    private static void requirePoint(float x, float y) {
        if (!(Math.abs(x) <= MAX_PIXELS && Math.abs(y) <= MAX_PIXELS)) {
            throw new IllegalArgumentException(
                    "A point in the overlay must be within a billion pixels of zero, not (%s, %s)"
                            .formatted(x, y));
        }
    }

    private static void requireFinite(Vector3dc a, Vector3dc b) {
        if (!Double.isFinite(a.lengthSquared() + b.lengthSquared())) {
            throw new IllegalArgumentException(
                    "A debug line needs finite points, not (%s, %s, %s) and (%s, %s, %s)"
                            .formatted(a.x(), a.y(), a.z(), b.x(), b.y(), b.z()));
        }
    }
}
