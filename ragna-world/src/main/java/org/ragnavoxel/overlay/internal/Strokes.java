package org.ragnavoxel.overlay.internal;

import java.util.ArrayList;
import java.util.List;

/** The centre lines of a character, as straight pieces. {@code strokes.txt} gives the notation. */
record Strokes(List<Segment> segments) {
    /** A piece whose ends are one point is a dot. */
    record Segment(float x0, float y0, float x1, float y1) {
        boolean isDot() {
            return x0 == x1 && y0 == y1;
        }
    }

    private static final int DEGREES_A_PIECE = 6;
    private static final int PIECES_A_CURVE = 14;

    static Strokes parse(List<String> words) {
        return new Parser(words).parse();
    }

    float minX() {
        return (float) segments.stream().mapToDouble(s -> Math.min(s.x0, s.x1)).min().orElse(0);
    }

    float maxX() {
        return (float) segments.stream().mapToDouble(s -> Math.max(s.x0, s.x1)).max().orElse(0);
    }

    /** Returns a copy that is scaled about zero and then moved. */
    Strokes placed(float scale, float dx, float dy) {
        return new Strokes(
                segments.stream()
                        .map(
                                s ->
                                        new Segment(
                                                s.x0 * scale + dx,
                                                s.y0 * scale + dy,
                                                s.x1 * scale + dx,
                                                s.y1 * scale + dy))
                        .toList());
    }

    Strokes plus(Strokes other) {
        List<Segment> both = new ArrayList<>(segments);
        both.addAll(other.segments);
        return new Strokes(List.copyOf(both));
    }

    private static final class Parser {
        private final List<String> words;
        private final List<Segment> segments = new ArrayList<>();
        private int next;
        private float x;
        private float y;

        Parser(List<String> words) {
            this.words = words;
        }

        Strokes parse() {
            while (next < words.size()) {
                switch (words.get(next++)) {
                    case "M" -> moveTo(number(), number());
                    case "L" -> lineTo(number(), number());
                    case "D" -> {
                        moveTo(number(), number());
                        segments.add(new Segment(x, y, x, y));
                    }
                    case "A" -> arc(false);
                    case "a" -> arc(true);
                    case "C" -> curve();
                    default -> {
                        next--;
                        lineTo(number(), number());
                    }
                }
            }
            return new Strokes(List.copyOf(segments));
        }

        private float number() {
            return Float.parseFloat(words.get(next++));
        }

        private void moveTo(float toX, float toY) {
            x = toX;
            y = toY;
        }

        private void lineTo(float toX, float toY) {
            if (toX != x || toY != y) {
                segments.add(new Segment(x, y, toX, toY));
            }
            moveTo(toX, toY);
        }

        private void arc(boolean joined) {
            float centreX = number();
            float centreY = number();
            float radiusX = number();
            float radiusY = number();
            float from = number();
            float sweep = number() - from;
            int pieces = (int) Math.ceil(Math.abs(sweep) / DEGREES_A_PIECE);
            for (int i = 0; i <= pieces; i++) {
                double angle = Math.toRadians(from + sweep * i / pieces);
                float toX = centreX + radiusX * (float) StrictMath.cos(angle);
                float toY = centreY + radiusY * (float) StrictMath.sin(angle);
                if (i == 0 && !joined) {
                    moveTo(toX, toY);
                }
                lineTo(toX, toY);
            }
        }

        private void curve() {
            float[] p = {x, y, number(), number(), number(), number(), number(), number()};
            for (int i = 1; i <= PIECES_A_CURVE; i++) {
                float t = (float) i / PIECES_A_CURVE;
                lineTo(cubic(p, 0, t), cubic(p, 1, t));
            }
        }

        private static float cubic(float[] p, int axis, float t) {
            float u = 1 - t;
            return u * u * (u * p[axis] + 3 * t * p[2 + axis])
                    + t * t * (3 * u * p[4 + axis] + t * p[6 + axis]);
        }
    }
}
