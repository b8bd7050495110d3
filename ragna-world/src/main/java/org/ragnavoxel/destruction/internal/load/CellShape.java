package org.ragnavoxel.destruction.internal.load;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.voxel.internal.storage.Box;

/** The parts of a cell and the bonds among them, wherever it lies. Lengths are in voxels. */
record CellShape(List<Part> parts, List<InnerBond> bonds) {
    static final CellShape EMPTY = new CellShape(List.of(), List.of());

    /** Voxels that are taken to be rigid. */
    static final class Part {
        /** The sum of its voxels' densities. */
        double weight;

        final double[] centre = new double[3];
        final Box bounds;

        /** The area of its largest layer across each axis. */
        final int[] widest = new int[3];

        /** What it has on the cell's faces, at twice the axis for the lower and one more after. */
        final @Nullable Slice[] faces = new @Nullable Slice[6];

        private Part(CellVoxels voxels, CellSplitter.Part part, Grades table) {
            int[] min = new int[3];
            int[] max = new int[3];
            for (int axis = 0; axis < 3; axis++) {
                int[] areas = part.areas()[axis];
                for (int layer = 0; layer < voxels.edge; layer++) {
                    if (areas[layer] > 0) {
                        min[axis] = max[axis] == 0 ? layer : min[axis];
                        max[axis] = layer + 1;
                        widest[axis] = Math.max(widest[axis], areas[layer]);
                    }
                }
                if (min[axis] == 0) {
                    faces[2 * axis] = voxels.slice(part.mask(), axis, 0);
                }
                if (max[axis] == voxels.edge) {
                    faces[2 * axis + 1] = voxels.slice(part.mask(), axis, voxels.edge - 1);
                }
            }
            bounds = new Box(min[0], min[1], min[2], max[0], max[1], max[2]);
            for (int i = 0; i < voxels.grades.length; i++) {
                weigh(part.mask(), voxels.masks[i], table.grade(voxels.grades[i]), voxels.edge);
            }
            Arrays.setAll(centre, axis -> centre[axis] / weight + 0.5);
        }

        private void weigh(int[] mask, int[] ofGrade, Grades.Grade grade, int edge) {
            int count = 0;
            int sumX = 0;
            int sumY = 0;
            int sumZ = 0;
            for (int y = bounds.minY(); y < bounds.maxY(); y++) {
                for (int z = bounds.minZ(); z < bounds.maxZ(); z++) {
                    int bits = mask[y * edge + z] & ofGrade[y * edge + z];
                    int here = Integer.bitCount(bits);
                    count += here;
                    sumY += here * y;
                    sumZ += here * z;
                    sumX +=
                            Integer.bitCount(bits & 0xAAAAAAAA)
                                    + 2 * Integer.bitCount(bits & 0xCCCCCCCC)
                                    + 4 * Integer.bitCount(bits & 0xF0F0F0F0)
                                    + 8 * Integer.bitCount(bits & 0xFF00FF00)
                                    + 16 * Integer.bitCount(bits & 0xFFFF0000);
                }
            }
            double density = grade.density();
            weight += density * count;
            centre[0] += density * sumX;
            centre[1] += density * sumY;
            centre[2] += density * sumZ;
        }
    }

    /** Joins the part before a plane to the one after it. */
    record InnerBond(int lower, int upper, CellSplitter.Plane plane, CrossSection section) {}

    static CellShape of(CellVoxels voxels, Grades table) {
        if (voxels.grades.length == 0) {
            return EMPTY;
        }
        var splitter = new CellSplitter(voxels);
        List<Part> parts = new ArrayList<>(splitter.parts.size());
        splitter.parts.forEach(part -> parts.add(new Part(voxels, part, table)));
        List<InnerBond> bonds = new ArrayList<>(0);
        for (CellSplitter.Plane plane : splitter.planes) {
            @Nullable Slice[] before = slices(voxels, splitter, plane.axis(), plane.layer() - 1);
            @Nullable Slice[] after = slices(voxels, splitter, plane.axis(), plane.layer());
            for (int i = 0; i < before.length; i++) {
                for (int j = 0; before[i] != null && j < after.length; j++) {
                    CrossSection section =
                            i == j ? null : CrossSection.between(before[i], after[j], table);
                    if (section != null) {
                        bonds.add(new InnerBond(i, j, plane, section));
                    }
                }
            }
        }
        return new CellShape(parts, bonds);
    }

    private static @Nullable Slice[] slices(
            CellVoxels voxels, CellSplitter splitter, int axis, int layer) {
        @Nullable Slice[] slices = new @Nullable Slice[splitter.parts.size()];
        for (int i = 0; i < slices.length; i++) {
            CellSplitter.Part part = splitter.parts.get(i);
            if (part.areas()[axis][layer] > 0) {
                slices[i] = voxels.slice(part.mask(), axis, layer);
            }
        }
        return slices;
    }
}
