package org.ragnavoxel.overlay.internal;

import static org.ragnavoxel.overlay.internal.StrokeTable.CAP_HEIGHT;
import static org.ragnavoxel.overlay.internal.StrokeTable.X_HEIGHT;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicReferenceArray;
import org.ragnavoxel.overlay.internal.Strokes.Segment;
import org.ragnavoxel.render.internal.Bitmap;

/**
 * The built-in font: a round pen drawn along centre lines. Spacing and kerning follow from the
 * shapes, and the baseline and the heights of letters are fitted to whole pixels.
 */
public final class StrokeTypeface implements Typeface {
    private static final float UNITS_A_SIZE = 22;
    private static final float SIDE_BEARING = 1.3f;
    private static final float SPACE = 6;
    private static final float DIGIT_WIDTH = 8.2f;
    private static final float DOT_SWELL = 1.3f;
    private static final float THINNEST_RADIUS_PIXELS = 0.55f;
    private static final int COMMON = 256;

    /** Outlines are compared in bands one unit high, from this far below the baseline. */
    private static final int BANDS_BELOW = 5;

    private static final int BANDS = 26;
    private static final float FAR = 5;

    /** A character with its pen at zero, and how much room it leaves at each side in each band. */
    private static final class Shape {
        final Strokes strokes;
        final float advance;
        final float[] leftGaps = new float[BANDS];
        final float[] rightGaps = new float[BANDS];
        final boolean kerns;

        Shape(int codePoint, Strokes raw, float radius) {
            boolean digit = codePoint >= '0' && codePoint <= '9';
            boolean blank = raw.segments().isEmpty();
            kerns = !blank && (Character.isLetter(codePoint) || ".,".indexOf(codePoint) >= 0);
            float min = raw.minX();
            float max = raw.maxX();
            survey(raw, min, max);
            boolean letter = Character.isLetter(codePoint);
            float even = digit ? (DIGIT_WIDTH - max + min) / 2 - 0.25f : 0;
            float left = letter ? -tuck(leftGaps) : even;
            float right = letter ? -tuck(rightGaps) : even;
            for (int band = 0; band < BANDS; band++) {
                leftGaps[band] += left;
                rightGaps[band] += right;
            }
            float margin = radius + SIDE_BEARING;
            strokes = raw.placed(1, margin + left - min, 0);
            advance = blank ? SPACE : 2 * margin + left + right + max - min;
        }

        private void survey(Strokes raw, float min, float max) {
            Arrays.fill(leftGaps, FAR);
            Arrays.fill(rightGaps, FAR);
            for (Segment s : raw.segments()) {
                int steps = 1 + (int) (2 * Math.abs(s.y1() - s.y0()));
                for (int i = 0; i <= steps; i++) {
                    float x = s.x0() + (s.x1() - s.x0()) * i / steps;
                    int at = Math.round(s.y0() + (s.y1() - s.y0()) * i / steps) + BANDS_BELOW;
                    for (int band = Math.max(at - 1, 0); band <= at + 1 && band < BANDS; band++) {
                        leftGaps[band] = Math.min(leftGaps[band], x - min);
                        rightGaps[band] = Math.min(rightGaps[band], max - x);
                    }
                }
            }
        }

        /** A round or open side brings white space of its own, and so needs less beside it. */
        private static float tuck(float[] gaps) {
            float sum = 0;
            for (int y = 0; y <= X_HEIGHT; y++) {
                sum += Math.min(gaps[BANDS_BELOW + y], 1.3f);
            }
            return 0.65f * sum / (X_HEIGHT + 1);
        }
    }

    private final StrokeTable table = new StrokeTable();
    private final AtomicReferenceArray<Shape> common = new AtomicReferenceArray<>(COMMON);
    private final Map<Integer, Shape> rare = new ConcurrentHashMap<>();
    private final float radius;

    /** Makes the font with a pen of some radius, in units of which capitals are 14 high. */
    public StrokeTypeface(float radius) {
        this.radius = radius;
    }

    @Override
    public float ascent() {
        return 1;
    }

    @Override
    public float lineHeight() {
        return 1.3f;
    }

    @Override
    public float advance(int codePoint) {
        return shape(codePoint).advance / UNITS_A_SIZE;
    }

    @Override
    public float kerning(int before, int after) {
        Shape left = shape(before);
        Shape right = shape(after);
        if (!left.kerns || !right.kerns) {
            return 0;
        }
        float nearest = FAR;
        for (int band = 0; band < BANDS; band++) {
            float gap = left.rightGaps[band] + right.leftGaps[band];
            nearest = gap < nearest ? gap : nearest;
        }
        // Letters that stay far apart close up, and those that would nearly touch make room.
        return (nearest > 0 ? -0.55f * nearest : Math.max(-nearest - 1.1f, 0)) / UNITS_A_SIZE;
    }

    @Override
    public Glyph rasterise(int codePoint, float sizePixels, float shiftPixels) {
        float unit = sizePixels / UNITS_A_SIZE;
        float pen = Math.max(radius * unit, Math.min(THINNEST_RADIUS_PIXELS, 1.4f * unit));
        List<Segment> pieces =
                shape(codePoint).strokes.segments().stream()
                        .map(
                                s ->
                                        new Segment(
                                                s.x0() * unit + shiftPixels,
                                                -fitted(s.y0(), unit, pen),
                                                s.x1() * unit + shiftPixels,
                                                -fitted(s.y1(), unit, pen)))
                        .toList();
        return pieces.isEmpty() ? Glyph.BLANK : draw(pieces, pen);
    }

    private Shape shape(int codePoint) {
        if (codePoint >= COMMON) {
            return rare.computeIfAbsent(codePoint, this::makeShape);
        }
        Shape shape = common.get(codePoint);
        if (shape == null) {
            shape = makeShape(codePoint);
            common.set(codePoint, shape);
        }
        return shape;
    }

    private Shape makeShape(int codePoint) {
        return new Shape(codePoint, table.strokes(codePoint), radius);
    }

    /** Returns a centre line's height in pixels, such that flat edges of ink meet pixel edges. */
    private float fitted(float y, float unit, float pen) {
        float small = Math.round((X_HEIGHT + 2 * radius) * unit + 0.15f) - pen;
        float capital = Math.round((CAP_HEIGHT + 2 * radius) * unit + 0.15f) - pen;
        if (y < 0) {
            return pen + y * unit;
        } else if (y < X_HEIGHT) {
            return pen + (small - pen) * y / X_HEIGHT;
        } else if (y < CAP_HEIGHT) {
            return small + (capital - small) * (y - X_HEIGHT) / (CAP_HEIGHT - X_HEIGHT);
        }
        return capital + (y - CAP_HEIGHT) * unit;
    }

    private static Glyph draw(List<Segment> pieces, float pen) {
        float reach = pen * DOT_SWELL + 0.5f;
        int left = Integer.MAX_VALUE;
        int top = Integer.MAX_VALUE;
        int right = Integer.MIN_VALUE;
        int bottom = Integer.MIN_VALUE;
        for (Segment s : pieces) {
            left = Math.min(left, below(s.x0(), s.x1(), reach));
            top = Math.min(top, below(s.y0(), s.y1(), reach));
            right = Math.max(right, above(s.x0(), s.x1(), reach));
            bottom = Math.max(bottom, above(s.y0(), s.y1(), reach));
        }
        int width = right - left;
        byte[] coverage = new byte[width * (bottom - top)];
        for (Segment s : pieces) {
            float edge = 0.5f + (s.isDot() ? pen * DOT_SWELL : pen);
            int firstX = below(s.x0(), s.x1(), reach);
            int endX = above(s.x0(), s.x1(), reach);
            for (int y = below(s.y0(), s.y1(), reach); y < above(s.y0(), s.y1(), reach); y++) {
                for (int x = firstX; x < endX; x++) {
                    float share = Math.clamp(edge - distance(s, x + 0.5f, y + 0.5f), 0, 1);
                    int at = (y - top) * width + x - left;
                    coverage[at] = (byte) Math.max(coverage[at] & 255, Math.round(255 * share));
                }
            }
        }
        return new Glyph(Bitmap.ofCoverage(width, bottom - top, coverage), left, top);
    }

    private static int below(float a, float b, float reach) {
        return (int) Math.floor(Math.min(a, b) - reach);
    }

    private static int above(float a, float b, float reach) {
        return (int) Math.ceil(Math.max(a, b) + reach);
    }

    private static float distance(Segment s, float x, float y) {
        float alongX = s.x1() - s.x0();
        float alongY = s.y1() - s.y0();
        float dx = x - s.x0();
        float dy = y - s.y0();
        float squared = alongX * alongX + alongY * alongY + Float.MIN_NORMAL;
        float t = Math.clamp((dx * alongX + dy * alongY) / squared, 0, 1);
        dx -= t * alongX;
        dy -= t * alongY;
        return (float) Math.sqrt(dx * dx + dy * dy);
    }
}
