package org.ragnavoxel.destruction.internal.load;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.ragnavoxel.physics.internal.PhysicsMaterials;
import org.ragnavoxel.voxel.Strength;
import org.ragnavoxel.voxel.Units;

/** Sorts a palette's hard materials into grades, whose members weigh and bear the same. */
final class Grades {
    static final int NONE = -1;

    /** In pascals, and kilograms a cubic metre. */
    record Grade(float tension, float compression, float shear, float density) {}

    static final Grade UNBREAKABLE = unbreakable(1);

    /** Half a metre. */
    private static final int CELL_LEVEL = 5;

    final PhysicsMaterials materials;

    /** A cell of the load graph is {@code 1 << cellShift} voxels wide, of whatever level. */
    final int cellShift;

    final int cellEdge;
    final double voxelMetres;

    /** Whether any hard material has a strength. */
    final boolean canBreak;

    /** A cell's face that is all of a grade that never fails. */
    final Slice rigidFace;

    private final int[] byId;
    private final List<Grade> grades = new ArrayList<>(List.of(UNBREAKABLE));

    Grades(PhysicsMaterials materials, int level) {
        this.materials = materials;
        cellShift = Math.max(0, CELL_LEVEL - level);
        cellEdge = 1 << cellShift;
        voxelMetres = Units.cellMetres(level);
        byId = new int[materials.palette().size()];
        Map<Grade, Integer> numbers = new HashMap<>();
        for (int id = 0; id < byId.length; id++) {
            byId[id] =
                    materials.is(id, PhysicsMaterials.HARD)
                            ? numbers.computeIfAbsent(gradeOf(id), this::add)
                            : NONE;
        }
        canBreak = grades.stream().anyMatch(grade -> Float.isFinite(grade.tension));
        int[] rows = new int[cellEdge];
        Arrays.fill(rows, (int) ((1L << cellEdge) - 1));
        rigidFace = new Slice(new int[] {0}, new int[][] {rows});
    }

    int of(int id) {
        return byId[id];
    }

    Grade grade(int number) {
        return grades.get(number);
    }

    double cellMetres() {
        return cellEdge * voxelMetres;
    }

    private int add(Grade grade) {
        grades.add(grade);
        return grades.size() - 1;
    }

    private Grade gradeOf(int id) {
        Strength strength = materials.palette().material(id).strength().orElse(null);
        float density = materials.density(id);
        return strength == null
                ? unbreakable(density)
                : new Grade(
                        strength.tensilePascals(),
                        strength.compressivePascals(),
                        strength.shearPascals(),
                        density);
    }

    private static Grade unbreakable(float density) {
        float any = Float.POSITIVE_INFINITY;
        return new Grade(any, any, any, density);
    }
}
