package org.ragnavoxel.worldgen.internal.field;

import java.util.List;
import org.ragnavoxel.core.random.Hash;

/**
 * One operation of a field, which can be computed at many points, bounded over a box, and rewritten
 * into a cheaper one that is nearly the same. Nodes are immutable, may be shared, and are told
 * apart by identity.
 *
 * <p>Saves depend on the results, so no operation, tolerance or order of arithmetic in this package
 * may change.
 */
public abstract class Node {
    /** Keeps the recursion far from the end of a thread's stack. */
    static final int MAX_DEPTH = 200;

    /** No float overflows while two values of this size are multiplied. */
    private static final double MAX_VALUE = 1e18;

    static final int USES_Y = 1;
    static final int USES_SLOPE = 2;

    final Interval range;
    final Smoothness smoothness;
    final int inputs;

    /** The size of its finest features in metres, or infinity if it has none. */
    final double detail;

    private final List<Node> operands;
    private final int depth;

    /** Worked out on first use. Two threads get the same. */
    private int hash;

    /** Makes a leaf. */
    Node(Interval range, Smoothness smoothness, int inputs, double detail) {
        this(range, smoothness, List.of(), inputs, detail);
    }

    /** Makes an operation that has the inputs and the detail of its operands. */
    Node(Interval range, Smoothness smoothness, List<Node> operands) {
        this(range, smoothness, operands, inputsOf(operands), detailOf(operands));
    }

    Node(Interval range, Smoothness smoothness, List<Node> operands, int inputs, double detail) {
        if (!(range.reach() <= MAX_VALUE)) {
            throw new IllegalArgumentException(
                    "A field's values must stay within 1e18 of zero, but these may reach "
                            + range.reach());
        }
        this.range = range;
        this.smoothness = smoothness;
        this.inputs = inputs;
        this.detail = detail;
        int deepest = 0;
        for (Node operand : operands) {
            deepest = Math.max(deepest, operand.depth);
        }
        this.operands = operands;
        depth = deepest + 1;
    }

    /** Returns the values that it has anywhere. */
    public final Interval range() {
        return range;
    }

    /** Returns the most that it may change over a metre. */
    public final double steepest() {
        return smoothness.first();
    }

    public final boolean usesY() {
        return (inputs & USES_Y) != 0;
    }

    public final boolean usesSlope() {
        return (inputs & USES_SLOPE) != 0;
    }

    /** Returns the size of its finest features in metres, or infinity if it has none. */
    public final double detail() {
        return detail;
    }

    /** Returns this node, and throws if its operations are nested too deeply. */
    public final Node requireShallow() {
        if (depth > MAX_DEPTH) {
            throw new IllegalArgumentException(
                    "A field may nest %d operations. Sums do not nest, so add its parts, or use TerrainField.of"
                            .formatted(MAX_DEPTH));
        }
        return this;
    }

    /** Returns a hash of its formula, which saves hold. A game's functions all count alike. */
    public final int descriptionHash() {
        int known = hash;
        if (known == 0) {
            long all = Hash.mix(ParameterHash.of(parameters())) + hashOfOperands();
            known = (int) Hash.mix(all) | 1;
            hash = known;
        }
        return known;
    }

    /** Returns the operands' part of {@link #descriptionHash}. By default their order counts. */
    long hashOfOperands() {
        long all = 0;
        for (Node operand : operands) {
            all = Hash.mix(all + operand.descriptionHash());
        }
        return all;
    }

    /** The same for an operation whose operands may be swapped. */
    final long hashOfOperandsInAnyOrder() {
        return operands.stream().mapToLong(operand -> Hash.mix(operand.descriptionHash())).sum();
    }

    /**
     * Returns what sets it apart from other operations on the same operands, for {@link
     * ParameterHash}. The engine's own rewritings have none.
     */
    List<?> parameters() {
        return List.of();
    }

    /**
     * Returns how far it can lie below, or above, the bilinear mix of a square's corners. Those are
     * on average at most half a diagonal away, and along each axis a line between two samples
     * misses by at most an eighth of the curvature times the squared spacing. A sum or a crease may
     * know better.
     */
    double sag(double spacing, boolean below) {
        return plainSag(spacing);
    }

    /** The same for both sides, from its range and its derivatives alone. */
    final double plainSag(double spacing) {
        return Math.min(
                range.width(),
                Math.min(
                        smoothness.first() * spacing * Math.sqrt(0.5),
                        smoothness.second() * spacing * spacing / 4));
    }

    /** Returns a value for each point, in an array that nobody may change. */
    abstract float[] compute(Points points);

    /** Returns an interval that holds every value in a box. */
    abstract Interval bound(Domain domain);

    /** Returns a node that is within a tolerance of this one, from planned operands. */
    Node plan(Planner planner, double tolerance) {
        return this;
    }

    static int inputsOf(List<Node> nodes) {
        int inputs = 0;
        for (Node node : nodes) {
            inputs |= node.inputs;
        }
        return inputs;
    }

    static double detailOf(List<Node> nodes) {
        double detail = Double.POSITIVE_INFINITY;
        for (Node node : nodes) {
            detail = Math.min(detail, node.detail);
        }
        return detail;
    }

    static boolean isAll(float[] values, float value) {
        for (float each : values) {
            if (each != value) {
                return false;
            }
        }
        return true;
    }
}
