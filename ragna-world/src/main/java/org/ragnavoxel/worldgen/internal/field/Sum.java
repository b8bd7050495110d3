package org.ragnavoxel.worldgen.internal.field;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import org.ragnavoxel.core.random.Hash;

/** A constant plus fields that each have a weight. No term is a sum or a constant itself. */
public final class Sum extends Node {
    private record Term(Node node, double weight) {
        double swing() {
            return 0.5 * node.range.width() * Math.abs(weight);
        }

        double sag(double spacing, boolean below) {
            return node.sag(spacing, below == (weight > 0)) * Math.abs(weight);
        }
    }

    private final List<Term> terms;
    private final double offset;

    private Sum(List<Term> terms, double offset, Interval range, Smoothness smoothness) {
        super(range, smoothness, terms.stream().map(Term::node).toList());
        this.terms = terms;
        this.offset = offset;
    }

    /** Returns a field times a factor, plus a constant. */
    public static Node linear(Node field, double factor, double constant) {
        return new Builder().add(field, factor).add(constant).build();
    }

    /** Returns the sum of what a function makes of each term. */
    Node map(UnaryOperator<Node> function) {
        var sum = new Builder().add(offset);
        terms.forEach(term -> sum.add(function.apply(term.node), term.weight));
        return sum.build();
    }

    /**
     * A field as its sharp terms, and how far the others together can {@linkplain Node#sag sag}.
     */
    record Split(Node sharp, double gentleSag) {}

    /** Takes the gentlest terms out of a field, for as long as their sags add up to a limit. */
    static Split split(Node field, double spacing, double mostSag) {
        List<Term> terms =
                new ArrayList<>(field instanceof Sum sum ? sum.terms : List.of(new Term(field, 1)));
        terms.sort(Comparator.comparingDouble(term -> term.sag(spacing, true)));
        var sharp = new Builder();
        double gentle = 0;
        for (Term term : terms) {
            if (gentle + term.sag(spacing, true) <= mostSag) {
                gentle += term.sag(spacing, true);
            } else {
                sharp.add(term.node, term.weight);
            }
        }
        return new Split(sharp.build(), gentle);
    }

    @Override
    double sag(double spacing, boolean below) {
        double sum = 0;
        for (Term term : terms) {
            sum += term.sag(spacing, below);
        }
        return sum;
    }

    @Override
    List<?> parameters() {
        return List.of("sum", offset);
    }

    /** Neither the terms' order counts, nor whether two equal ones are the same object. */
    @Override
    long hashOfOperands() {
        Map<Integer, Double> weights = new TreeMap<>();
        terms.forEach(term -> weights.merge(term.node.descriptionHash(), term.weight, Double::sum));
        return weights.entrySet().stream()
                .mapToLong(
                        term ->
                                Hash.mix(
                                        Hash.mix(term.getKey())
                                                + ParameterHash.of(term.getValue())))
                .sum();
    }

    @Override
    float[] compute(Points points) {
        float[] out = points.newFloats();
        start(
                points.values(terms.getFirst().node),
                (float) terms.getFirst().weight,
                (float) offset,
                out);
        for (int i = 1; i < terms.size(); i++) {
            add(points.values(terms.get(i).node), (float) terms.get(i).weight, out);
        }
        return out;
    }

    private static void start(float[] values, float weight, float offset, float[] out) {
        for (int i = 0; i < out.length; i++) {
            out[i] = offset + weight * values[i];
        }
    }

    private static void add(float[] values, float weight, float[] out) {
        for (int i = 0; i < out.length; i++) {
            out[i] += weight * values[i];
        }
    }

    @Override
    Interval bound(Domain domain) {
        Interval sum = new Interval(offset, offset).rounded();
        for (Term term : terms) {
            sum = sum.plus(domain.bound(term.node).times(term.weight));
        }
        return sum;
    }

    /**
     * Spends up to half the tolerance on dropping the faintest terms. The others are added from the
     * coarsest plane down, so that all share one interpolation.
     */
    @Override
    Node plan(Planner planner, double tolerance) {
        List<Term> kept = new ArrayList<>(terms);
        kept.sort(Comparator.comparingDouble(Term::swing).reversed());
        double constant = offset;
        double dropped = 0;
        while (!kept.isEmpty() && dropped + kept.getLast().swing() <= tolerance / 2) {
            Term faintest = kept.removeLast();
            dropped += faintest.swing();
            constant += faintest.weight * faintest.node.range.middle();
        }
        var byLevel = new TreeMap<Integer, Builder>();
        byLevel.put(planner.level, new Builder());
        for (Term term : kept) {
            double share = (tolerance - dropped) / (kept.size() * Math.abs(term.weight));
            int top = planner.coarsestFor(term.node, share);
            byLevel.computeIfAbsent(top, _ -> new Builder())
                    .add(planner.planAt(top, term.node, share), term.weight);
        }
        int level = byLevel.lastKey();
        Node sum = byLevel.pollLastEntry().getValue().add(constant).build();
        for (var finer : byLevel.descendingMap().entrySet()) {
            sum = finer.getValue().add(Planner.refined(sum, level, finer.getKey()), 1).build();
            level = finer.getKey();
        }
        return sum instanceof Sum whole && whole.inputs != 0 ? whole.withFlatTermsJoined() : sum;
    }

    /**
     * Adds up the terms that depend on X and Z alone first, since that is done once for a column.
     */
    private Node withFlatTermsJoined() {
        var flat = new Builder();
        var rest = new Builder().add(offset);
        terms.forEach(term -> (term.node.inputs == 0 ? flat : rest).add(term.node, term.weight));
        return flat.weights.size() < 2 ? this : rest.add(new Group(flat.build()), 1).build();
    }

    /** Keeps a sum from being taken apart by the one that it is a term of. */
    private static final class Group extends Node {
        private final Node sum;

        Group(Node sum) {
            super(sum.range, sum.smoothness, List.of(sum));
            this.sum = sum;
        }

        @Override
        float[] compute(Points points) {
            return points.values(sum);
        }

        @Override
        Interval bound(Domain domain) {
            return domain.bound(sum);
        }
    }

    /** Collects terms. */
    public static final class Builder {
        private final Map<Node, Double> weights = new LinkedHashMap<>();
        private double offset;

        public Builder add(double constant) {
            offset += constant;
            return this;
        }

        public Builder add(Node field, double weight) {
            if (field.range.width() == 0) {
                return add(field.range.min() * weight);
            }
            if (field instanceof Sum sum) {
                sum.terms.forEach(term -> add(term.node, term.weight * weight));
                return add(sum.offset * weight);
            }
            weights.merge(field, weight, Double::sum);
            return this;
        }

        public Node build() {
            List<Term> terms = new ArrayList<>();
            var range = new Interval(offset, offset);
            Smoothness smoothness = Smoothness.CONSTANT;
            for (var entry : weights.entrySet()) {
                var term = new Term(entry.getKey(), entry.getValue());
                if (term.weight != 0) {
                    terms.add(term);
                    range = range.plus(term.node.range.times(term.weight));
                    smoothness = smoothness.plus(term.node.smoothness.times(Math.abs(term.weight)));
                }
            }
            if (terms.isEmpty()) {
                return Inputs.constant(offset);
            }
            boolean plain = terms.size() == 1 && terms.getFirst().weight == 1 && offset == 0;
            return plain
                    ? terms.getFirst().node
                    : new Sum(List.copyOf(terms), offset, range, smoothness);
        }
    }
}
