package org.ragnavoxel.voxel.internal.shape;

/** All that a sphere passes through as it moves and grows evenly from one to another. */
public final class Capsule implements ConvexSolid {
    private final Sphere from;
    private final Sphere to;
    private final double alongX;
    private final double alongY;
    private final double alongZ;
    private final double growth;

    public Capsule(Sphere from, Sphere to) {
        this.from = from;
        this.to = to;
        alongX = to.x() - from.x();
        alongY = to.y() - from.y();
        alongZ = to.z() - from.z();
        growth = to.radius() - from.radius();
    }

    @Override
    public Bounds bounds() {
        Bounds a = from.bounds();
        Bounds b = to.bounds();
        return new Bounds(
                Math.min(a.minX(), b.minX()),
                Math.min(a.minY(), b.minY()),
                Math.min(a.minZ(), b.minZ()),
                Math.max(a.maxX(), b.maxX()),
                Math.max(a.maxY(), b.maxY()),
                Math.max(a.maxZ(), b.maxZ()));
    }

    @Override
    public void span(double y, double z, double half, Span out) {
        out.clear();
        double offY = from.y() - y;
        double offZ = from.z() - z;
        if (half == 0) {
            sweep(offY, alongY, offZ, alongZ, 0, 1, out);
            return;
        }
        // The way is cut where the centre passes a side of the beam. Within each piece its distance
        // from the beam is linear on both axes.
        double start = 0;
        while (start < 1) {
            double end = nextCut(offY, alongY, half, start, nextCut(offZ, alongZ, half, start, 1));
            double middle = 0.5 * (start + end);
            double sideY = side(offY + alongY * middle, half);
            double sideZ = side(offZ + alongZ * middle, half);
            sweep(
                    sideY == 0 ? 0 : sideY * offY - half,
                    sideY * alongY,
                    sideZ == 0 ? 0 : sideZ * offZ - half,
                    sideZ * alongZ,
                    start,
                    end,
                    out);
            start = end;
        }
    }

    private static double side(double offset, double half) {
        return offset > half ? 1 : offset < -half ? -1 : 0;
    }

    private static double nextCut(
            double offset, double rate, double half, double after, double limit) {
        double first = (-Math.copySign(half, rate) - offset) / rate;
        double cut = first > after ? first : (Math.copySign(half, rate) - offset) / rate;
        return cut > after && cut < limit ? cut : limit;
    }

    /**
     * Adds the chords of the spheres from time {@code start} to {@code end}. The square of half a
     * chord is {@code a t² + 2 b t + c}, and the chords reach furthest at the two ends or where the
     * chord shrinks as fast as its middle moves.
     */
    private void sweep(
            double y, double rateY, double z, double rateZ, double start, double end, Span out) {
        double radius = from.radius();
        double a = growth * growth - rateY * rateY - rateZ * rateZ;
        double b = radius * growth - y * rateY - z * rateZ;
        double c = radius * radius - y * y - z * z;
        addChord(a, b, c, start, out);
        addChord(a, b, c, end, out);
        double speed = alongX * alongX;
        double discriminant = (b * b - a * c) * (speed - a);
        if (discriminant >= 0) {
            double linear = b * (a - speed);
            double q = -(linear + Math.copySign(Math.sqrt(speed * discriminant), linear));
            double first = q / (a * (a - speed));
            double second = (b * b - speed * c) / q;
            if (first > start && first < end) {
                addChord(a, b, c, first, out);
            }
            if (second > start && second < end) {
                addChord(a, b, c, second, out);
            }
        }
    }

    private void addChord(double a, double b, double c, double time, Span out) {
        double square = (a * time + 2 * b) * time + c;
        if (square >= 0) {
            double middle = from.x() + alongX * time;
            double reach = Math.sqrt(square);
            out.include(middle - reach, middle + reach);
        }
    }
}
