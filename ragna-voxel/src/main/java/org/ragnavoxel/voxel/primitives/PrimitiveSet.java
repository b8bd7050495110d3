package org.ragnavoxel.voxel.primitives;

import static org.ragnavoxel.voxel.Units.CHUNK_LEVEL;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.DoubleSummaryStatistics;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.IntStream;
import org.ragnavoxel.voxel.ChunkCoord;
import org.ragnavoxel.voxel.Palette;
import org.ragnavoxel.voxel.Region;
import org.ragnavoxel.voxel.Units;
import org.ragnavoxel.voxel.VolumeBuilder;
import org.ragnavoxel.voxel.internal.bytes.ByteReader;
import org.ragnavoxel.voxel.internal.bytes.ByteWriter;
import org.ragnavoxel.voxel.internal.bytes.Envelope;
import org.ragnavoxel.voxel.internal.fill.FringeFill;
import org.ragnavoxel.voxel.internal.shape.Bounds;
import org.ragnavoxel.voxel.internal.shape.ConvexSolid;
import org.ragnavoxel.voxel.internal.shape.Shape;
import org.ragnavoxel.voxel.internal.shape.Span;
import org.ragnavoxel.voxel.internal.storage.Box;

/**
 * Primitives that are stamped in the order they were added, sorted into the chunks that they touch.
 * A cell gets the same id whichever region it is made in, and whenever. Immutable, and safe to
 * share between threads.
 */
public final class PrimitiveSet {
    private static final double CHUNK_VOXELS = 1 << CHUNK_LEVEL;

    /** About what a primitive's entry for one chunk takes. */
    private static final long BYTES_A_BIN = 120;

    private final List<Primitive> primitives;
    private final int highestId;

    /** Holds every voxel that the set may change. */
    private final Box extent;

    /** For each chunk, its primitives' places in the list, rising. */
    private final Map<ChunkCoord, Bin> bins = new LinkedHashMap<>();

    private PrimitiveSet(List<Primitive> primitives) {
        this.primitives = primitives;
        int highest = 0;
        for (int index = 0; index < primitives.size(); index++) {
            highest = Math.max(highest, primitives.get(index).highestId());
            bin(index);
        }
        highestId = highest;
        extent =
                primitives.stream()
                        .map(primitive -> primitive.voxels)
                        .reduce(Box::union)
                        .orElse(Box.cube(0, 0, 0, 0));
    }

    /** Returns a set of primitives, in the order to stamp them. */
    public static PrimitiveSet of(Primitive... primitives) {
        return new PrimitiveSet(List.of(primitives));
    }

    /** Starts an empty set. */
    public static Builder builder() {
        return new Builder();
    }

    /** Returns the primitives in the order they are stamped. */
    public List<Primitive> primitives() {
        return primitives;
    }

    /** Returns the chunks that the set may change; it changes no other. */
    public Set<ChunkCoord> chunks() {
        return Collections.unmodifiableSet(bins.keySet());
    }

    /**
     * Returns the sum of the volumes of the primitives' bounding boxes, a measure of their cost.
     */
    public double boundingCubicMetres() {
        double voxels = 0;
        for (Primitive primitive : primitives) {
            Box box = primitive.voxels;
            voxels += box.volume();
        }
        return voxels / Math.pow(Units.VOXELS_PER_METRE, 3);
    }

    /**
     * Counts the grains in the boxes of the primitives that are thinned or mixed. Each is hashed.
     *
     * @hidden
     */
    @SuppressWarnings("InvalidBlockTag") // Javadoc allows the tag on a method.
    public double speckledGrains() {
        return primitives.stream()
                .filter(primitive -> !primitive.speckle.isPlain())
                .map(primitive -> primitive.voxels.touched(primitive.grain().level()))
                .mapToDouble(Box::volume)
                .sum();
    }

    /** Returns whether any primitive is a {@linkplain Primitive#grid grid} of voxels. */
    public boolean hasGrid() {
        return primitives.stream().anyMatch(primitive -> primitive.arguments.cells() != null);
    }

    /** Returns the ids that it may set, each once. */
    public IntStream ids() {
        return primitives.stream()
                .flatMapToInt(
                        primitive ->
                                primitive.priority() == Priority.CARVE
                                        ? IntStream.of(Palette.AIR)
                                        : IntStream.of(primitive.stampedIds()))
                .distinct();
    }

    /**
     * Returns for each primitive a box around the voxels that it may change.
     *
     * @hidden
     */
    @SuppressWarnings({"exports", "InvalidBlockTag"}) // Javadoc allows the tag on a method.
    public List<Box> boxes() {
        return primitives.stream().map(primitive -> primitive.voxels).toList();
    }

    /**
     * Stamps whatever lies in a builder's region, at the region's level. If the palette lacks an id
     * that the set uses anywhere, it throws and stamps nothing.
     */
    public void rasterise(VolumeBuilder out) {
        Primitive.requireIn(out.palette(), highestId);
        for (Primitive primitive : near(out.region())) {
            Stamper.stamp(primitive, out);
        }
    }

    /**
     * Returns whether the set may change a cell of a region, judged by the primitives' bounding
     * boxes.
     */
    public boolean touches(Region region) {
        Box voxels = voxelsOf(region);
        return near(region).stream().anyMatch(primitive -> primitive.voxels.overlaps(voxels));
    }

    /**
     * Returns the lowest and highest Y, in metres, that the set may change under, in or over a
     * region. Where it changes nothing, the minimum is positive infinity and the maximum negative.
     */
    public DoubleSummaryStatistics heightsOver(Region columns) {
        Box at = voxelsOf(columns);
        var shaft =
                new Box(at.minX(), extent.minY(), at.minZ(), at.maxX(), extent.maxY(), at.maxZ());
        var heights = new DoubleSummaryStatistics();
        for (Primitive primitive : shaft.overlaps(extent) ? primitives : List.<Primitive>of()) {
            if (primitive.voxels.overlaps(shaft)) {
                heights.accept((double) primitive.voxels.minY() / Units.VOXELS_PER_METRE);
                heights.accept((double) primitive.voxels.maxY() / Units.VOXELS_PER_METRE);
            }
        }
        return heights;
    }

    /**
     * Writes it as a part of an edit's bytes.
     *
     * @hidden
     */
    @SuppressWarnings({"exports", "InvalidBlockTag"}) // Javadoc allows the tag on a method.
    public void write(ByteWriter out) {
        out.unsigned(primitives.size());
        primitives.forEach(primitive -> PrimitiveCodec.write(primitive, out));
    }

    /**
     * Reads what {@link #write} wrote.
     *
     * @hidden
     */
    @SuppressWarnings({"exports", "InvalidBlockTag"}) // Javadoc allows the tag on a method.
    public static PrimitiveSet read(ByteReader in) {
        Builder set = builder();
        long bytes = 0;
        for (int left = in.count(); left > 0; left--) {
            Primitive primitive = PrimitiveCodec.read(in, true);
            bytes +=
                    primitive.bytes() + BYTES_A_BIN * primitive.voxels.touched(CHUNK_LEVEL).count();
            Envelope.requireRoom(bytes);
            set.add(primitive);
        }
        return set.build();
    }

    /**
     * Reads a set from a peer that is not trusted: one with no grid, whose primitives' boxes touch
     * at most so many chunks in all.
     *
     * @hidden
     */
    @SuppressWarnings({"exports", "InvalidBlockTag"}) // Javadoc allows the tag on a method.
    public static PrimitiveSet readShapes(ByteReader in, int mostChunks) {
        Builder set = builder();
        long chunks = 0;
        for (int left = in.count(); left > 0; left--) {
            Primitive primitive = PrimitiveCodec.read(in, false);
            chunks += Math.max(1, primitive.voxels.touched(CHUNK_LEVEL).count());
            if (chunks > mostChunks) {
                throw ByteReader.damaged("primitives touch more than " + mostChunks + " chunks");
            }
            set.add(primitive);
        }
        return set.build();
    }

    /** Returns the primitives that may reach a region and some more, in their order. */
    private List<Primitive> near(Region region) {
        Box voxels = voxelsOf(region);
        if (!voxels.overlaps(extent)) {
            return List.of();
        }
        long edge = Math.max(region.sizeX(), Math.max(region.sizeY(), region.sizeZ()));
        double chunksAcross = (edge << region.level()) / CHUNK_VOXELS + 1;
        if (chunksAcross * chunksAcross * chunksAcross >= primitives.size()) {
            return primitives;
        }
        var near = new Bin();
        voxels.touched(CHUNK_LEVEL)
                .forEach(
                        (x, y, z) ->
                                near.addAll(bins.getOrDefault(new ChunkCoord(x, y, z), Bin.EMPTY)));
        Arrays.sort(near.indices, 0, near.count);
        List<Primitive> found = new ArrayList<>();
        for (int i = 0; i < near.count; i++) {
            if (i == 0 || near.indices[i] != near.indices[i - 1]) {
                found.add(primitives.get(near.indices[i]));
            }
        }
        return found;
    }

    @Override
    public String toString() {
        return "PrimitiveSet[%d primitives in %d chunks]".formatted(primitives.size(), bins.size());
    }

    private static Box voxelsOf(Region region) {
        double cell = 1 << region.level();
        return new Bounds(
                        region.minX() * cell,
                        region.minY() * cell,
                        region.minZ() * cell,
                        region.maxX() * cell,
                        region.maxY() * cell,
                        region.maxZ() * cell)
                .cells(0);
    }

    private void bin(int index) {
        Primitive primitive = primitives.get(index);
        if (primitive.voxels.isEmpty()) {
            return;
        }
        Box chunks = primitive.voxels.touched(CHUNK_LEVEL);
        Shape outline = primitive.outline(FringeFill.DEPTH);
        var span = new Span();
        for (int y = chunks.minY(); y < chunks.maxY(); y++) {
            for (int z = chunks.minZ(); z < chunks.maxZ(); z++) {
                int first = chunks.minX();
                int last = chunks.maxX() - 1;
                if (outline instanceof ConvexSolid convex) {
                    convex.span(
                            (y + 0.5) * CHUNK_VOXELS,
                            (z + 0.5) * CHUNK_VOXELS,
                            CHUNK_VOXELS / 2,
                            span);
                    first = Math.max(first, (int) Math.floor(span.min / CHUNK_VOXELS));
                    last = Math.min(last, (int) Math.floor(span.max / CHUNK_VOXELS));
                }
                for (int x = first; x <= last; x++) {
                    bins.computeIfAbsent(new ChunkCoord(x, y, z), _ -> new Bin()).add(index);
                }
            }
        }
    }

    /** A growing list of places. */
    private static final class Bin {
        static final Bin EMPTY = new Bin();

        int[] indices = new int[2];
        int count;

        void add(int index) {
            if (count == indices.length) {
                indices = Arrays.copyOf(indices, 2 * count);
            }
            indices[count++] = index;
        }

        void addAll(Bin other) {
            for (int i = 0; i < other.count; i++) {
                add(other.indices[i]);
            }
        }
    }

    /** Collects primitives. For one thread at a time. */
    public static final class Builder {
        private final List<Primitive> primitives = new ArrayList<>();

        private Builder() {}

        /** Adds a primitive, to be stamped after those added so far. */
        public Builder add(Primitive primitive) {
            primitives.add(Objects.requireNonNull(primitive, "primitive"));
            return this;
        }

        /** Adds all the primitives of a set, in their order. */
        public Builder addAll(PrimitiveSet set) {
            primitives.addAll(set.primitives);
            return this;
        }

        /** Returns the set. The builder stays usable and never changes the result. */
        public PrimitiveSet build() {
            return new PrimitiveSet(List.copyOf(primitives));
        }
    }
}
