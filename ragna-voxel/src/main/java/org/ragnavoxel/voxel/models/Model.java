package org.ragnavoxel.voxel.models;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import org.ragnavoxel.voxel.Material;
import org.ragnavoxel.voxel.MaterialPreset;
import org.ragnavoxel.voxel.Palette;
import org.ragnavoxel.voxel.Region;
import org.ragnavoxel.voxel.VolumeBuilder;
import org.ragnavoxel.voxel.VoxelVolume;
import org.ragnavoxel.voxel.internal.storage.Box;
import org.ragnavoxel.voxel.models.internal.SolidCells;

/**
 * Voxel art: parts that are placed about an origin, over one or more frames, with a palette of its
 * own. Where parts overlap, the later one wins. Immutable, and safe to share between threads.
 */
public final class Model {
    /** How far from the origin a voxel may lie along each axis. */
    public static final int REACH = 1 << 20;

    private static final Box WITHIN_REACH = Box.cube(-REACH, -REACH, -REACH, 2 * REACH);

    private final Palette palette;
    private final List<Part> parts;
    private final int frameCount;
    private final SolidCells solids;
    private final BitSet usedIds = new BitSet();
    private final IdentityHashMap<VoxelVolume, Box> solidBounds = new IdentityHashMap<>();

    private Model(Palette palette, List<Part> parts) {
        this.palette = palette;
        this.parts = parts;
        frameCount = parts.stream().mapToInt(Part::frameCount).max().orElse(1);
        solids = new SolidCells(palette);
        for (Part part : parts) {
            for (int frame = 0; frame < part.frameCount(); frame++) {
                Box box = solidBounds.computeIfAbsent(part.cells(frame), this::survey);
                if (!box.isEmpty() && !isWithinReach(box, part.placement(frame))) {
                    throw new IllegalArgumentException(
                            "A part lies more than 1,048,576 voxels from the model's origin: %s at %s"
                                    .formatted(part, part.placement(frame)));
                }
            }
        }
    }

    /** Returns a model of one volume of level 0, with its origin at the region's lowest corner. */
    public static Model of(VoxelVolume cells) {
        Region region = cells.region();
        Placement toOrigin = Placement.at(region.minX(), region.minY(), region.minZ()).inverse();
        return of(cells.palette(), List.of(Part.of(cells, toOrigin)));
    }

    /** Returns a model of parts whose cells all have the given palette. */
    public static Model of(Palette palette, List<Part> parts) {
        return new Model(palette, List.copyOf(parts));
    }

    /** Returns the palette of the parts' cells, which may hold materials that none uses. */
    public Palette palette() {
        return palette;
    }

    /** Returns the materials that any part uses in any frame, in the palette's order. */
    public List<Material> materials() {
        return usedIds.stream().mapToObj(palette::material).toList();
    }

    /** Returns the parts, the hidden ones too. */
    public List<Part> parts() {
        return parts;
    }

    /** Returns the number of frames, at least 1. */
    public int frameCount() {
        return frameCount;
    }

    /**
     * Returns a world's palette, followed by those of {@link #materials} whose names it lacks. Its
     * ids stay as they are, and a material of its own stands in for the model's of the same name.
     */
    public Palette addMaterialsTo(Palette world) {
        List<Material> all = new ArrayList<>(world.materials());
        Set<String> names = new HashSet<>();
        all.forEach(material -> names.add(material.name()));
        materials().stream().filter(material -> !names.contains(material.name())).forEach(all::add);
        return all.size() == world.materials().size() ? world : Palette.of(all);
    }

    /**
     * Returns a copy in which each material has the preset of the nearest of some colours, which
     * are {@code 0xRRGGBB}. So one brown stands for all its shades. Names and looks stay as they
     * are.
     */
    public Model withPresets(Map<Integer, MaterialPreset> byColour) {
        if (byColour.isEmpty()) {
            throw new IllegalArgumentException("At least one colour needs a preset");
        }
        var sorted = new TreeMap<>(byColour).entrySet();
        return withMaterials(
                material -> {
                    var nearest =
                            Collections.min(
                                    sorted,
                                    Comparator.comparingInt(
                                            entry ->
                                                    squaredDistance(
                                                            entry.getKey(), material.colour())));
                    return material.kind() == Material.Kind.LIQUID
                            ? material
                            : material.toBuilder(material.name())
                                    .preset(nearest.getValue())
                                    .build();
                });
    }

    /** Returns a copy with another material in place of each. Their names must stay distinct. */
    public Model withMaterials(UnaryOperator<Material> change) {
        Palette next = Palette.of(palette.materials().stream().map(change).toList());
        var copies = new IdentityHashMap<VoxelVolume, VoxelVolume>();
        UnaryOperator<VoxelVolume> copy =
                cells -> copies.computeIfAbsent(cells, _ -> inPalette(cells, next));
        return of(next, parts.stream().map(part -> part.withCells(copy)).toList());
    }

    /** Returns the box around the visible voxels of a frame. */
    public Bounds bounds(int frame) {
        Box box = SolidCells.NOTHING;
        for (Overlay.Piece piece : pieces(frame)) {
            box = box.union(piece.bounds());
        }
        return Bounds.of(box);
    }

    /**
     * Returns a copy whose origin is under the middle of frame 0, ready to be set on the ground.
     */
    public Model standing() {
        Bounds box = bounds(0);
        Placement by =
                Placement.at(
                        -box.minX() - box.sizeX() / 2, -box.minY(), -box.minZ() - box.sizeZ() / 2);
        return of(palette, parts.stream().map(part -> part.moved(by)).toList());
    }

    /** Visits each visible voxel of a frame once, in no stated order, on the calling thread. */
    public void forEachVoxel(int frame, VoxelVisitor visitor) {
        Objects.requireNonNull(visitor, "visitor");
        new Overlay(solids, visitor).visit(pieces(frame), WITHIN_REACH);
    }

    /**
     * Returns the visible voxels of a frame as one volume with the model's palette.
     *
     * @throws IllegalArgumentException if they span more than {@link Region#MAX_CELLS}
     */
    public VoxelVolume flatten(int frame) {
        Bounds box = bounds(frame);
        Region region =
                box.isEmpty()
                        ? Region.cube(0, 0, 0, 0, 8)
                        : new Region(
                                0,
                                box.minX() & -8,
                                box.minY() & -8,
                                box.minZ() & -8,
                                (box.maxX() + 7) & -8,
                                (box.maxY() + 7) & -8,
                                (box.maxZ() + 7) & -8);
        var builder = new VolumeBuilder(palette, region);
        Flattener.paint(pieces(frame), builder);
        return builder.build();
    }

    /** Returns an instance with the model's origin at a point in world metres. */
    public ModelInstance at(double x, double y, double z) {
        return ModelInstance.of(this, x, y, z);
    }

    @Override
    public String toString() {
        return "Model[%s parts, %s frames]".formatted(parts.size(), frameCount);
    }

    /** Returns the parts that show anything in a frame. */
    List<Overlay.Piece> pieces(int frame) {
        requireFrame(frame);
        List<Overlay.Piece> pieces = new ArrayList<>();
        for (Part part : parts) {
            VoxelVolume cells = part.cells(frame);
            Box box = solidBounds.getOrDefault(cells, SolidCells.NOTHING);
            if (!part.isHidden() && !box.isEmpty()) {
                Placement placement = part.placement(frame);
                pieces.add(new Overlay.Piece(cells, placement, Overlay.place(box, placement)));
            }
        }
        return pieces;
    }

    int requireFrame(int frame) {
        if (frame < 0 || frame >= frameCount) {
            throw new IndexOutOfBoundsException(
                    "The model has frames 0 to %s, and none at %s"
                            .formatted(frameCount - 1, frame));
        }
        return frame;
    }

    /** Returns the id in a world of each of the model's ids; air for those that it never uses. */
    int[] idsIn(Palette world) {
        int[] ids = new int[palette.size()];
        try {
            usedIds.stream().forEach(id -> ids[id] = world.idOf(palette.material(id).name()));
        } catch (IllegalArgumentException e) {
            throw new IllegalArgumentException(
                    e.getMessage() + "; make the world's palette with Model.addMaterialsTo", e);
        }
        return ids;
    }

    private static VoxelVolume inPalette(VoxelVolume cells, Palette palette) {
        var builder = new VolumeBuilder(palette, cells.region());
        builder.grid().paste(cells.grid());
        return builder.build();
    }

    private static int squaredDistance(int colour, int other) {
        int sum = 0;
        for (int shift = 0; shift < 24; shift += 8) {
            int apart = (colour >> shift & 255) - (other >> shift & 255);
            sum += apart * apart;
        }
        return sum;
    }

    private Box survey(VoxelVolume cells) {
        if (!cells.palette().equals(palette)) {
            throw new IllegalArgumentException(
                    "A part's cells have another palette than the model");
        }
        return solids.survey(cells, usedIds);
    }

    private static boolean isWithinReach(Box box, Placement placement) {
        try {
            Box placed = Overlay.place(box, placement);
            return !placed.isEmpty() && WITHIN_REACH.contains(placed);
        } catch (ArithmeticException _) {
            return false;
        }
    }
}
