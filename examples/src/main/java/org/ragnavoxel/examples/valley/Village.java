package org.ragnavoxel.examples.valley;

import static org.ragnavoxel.examples.valley.VillageMaterials.BEAM;
import static org.ragnavoxel.examples.valley.VillageMaterials.BOARDS;
import static org.ragnavoxel.examples.valley.VillageMaterials.BRICKWORK;
import static org.ragnavoxel.examples.valley.VillageMaterials.COBBLES;
import static org.ragnavoxel.examples.valley.VillageMaterials.MASONRY;
import static org.ragnavoxel.examples.valley.VillageMaterials.OCHRE_WASH;
import static org.ragnavoxel.examples.valley.VillageMaterials.RED_PAINT;
import static org.ragnavoxel.examples.valley.VillageMaterials.RED_TILES;
import static org.ragnavoxel.examples.valley.VillageMaterials.ROSE_WASH;
import static org.ragnavoxel.examples.valley.VillageMaterials.SLATES;
import static org.ragnavoxel.examples.valley.VillageMaterials.WATER;
import static org.ragnavoxel.examples.valley.VillageMaterials.WHITEWASH;
import static org.ragnavoxel.examples.valley.VillageMaterials.WHITE_PAINT;

import java.util.ArrayList;
import java.util.List;
import org.joml.Vector3d;
import org.ragnavoxel.examples.valley.Spot.Kind;
import org.ragnavoxel.terrain.ReferenceWorld;
import org.ragnavoxel.voxel.Palette;
import org.ragnavoxel.voxel.primitives.Primitive;
import org.ragnavoxel.voxel.primitives.PrimitiveSet;
import org.ragnavoxel.voxel.primitives.Priority;

/**
 * The plan of the village on the lake's east shore, which is the same for every seed. What is built
 * is part of the terrain, and the rest is a list of {@link Spot}s. Places are in metres.
 */
public final class Village {
    public static final double MARK_RADIUS_METRES = 3.5;

    private static final double ROAD_X = 186.5;
    private static final double POND_X = 211;
    private static final double CAVE_Z = -58;
    private static final double TOWER_X = 208;
    private static final double TOWER_Z = 28;
    private static final double TOWER_METRES = 12;
    private static final double MARK_Z = TOWER_Z + 9;

    private record Street(double minX, double minZ, double maxX, double maxZ) {
        boolean holds(double x, double z) {
            return x >= minX && x <= maxX && z >= minZ && z <= maxZ;
        }
    }

    private static final Street SQUARE = new Street(172, -11, 200, 15);
    static final double SQUARE_METRES = 3.75;

    private static final List<Street> STREETS =
            List.of(
                    SQUARE,
                    new Street(ROAD_X - 1.75, -48, ROAD_X + 1.75, -42),
                    new Street(ROAD_X - 1.75, -22, ROAD_X + 1.75, -10),
                    new Street(156, 1, 172, 3),
                    new Street(199, 11, TOWER_X + 1, 13),
                    new Street(TOWER_X - 1, 13, TOWER_X + 1, TOWER_Z),
                    new Street(TOWER_X - 4, MARK_Z - 4, TOWER_X + 4, MARK_Z + 4));

    /** These go on before the grass grows. */
    final PrimitiveSet paving;

    final PrimitiveSet buildings;

    private final ReferenceWorld land;
    private final Yard world;

    Village(ReferenceWorld land) {
        this.land = land;
        world = new Yard(new Vector3d(), 0, PrimitiveSet.builder(), new ArrayList<>());
        levelSquare();
        house(203.5, 2, 0.25, 4.5, 3.5, 2, WHITEWASH, RED_TILES);
        house(177.5, -13.5, 0.5, 3.5, 3, 1, OCHRE_WASH, SLATES);
        house(195, -13.5, 0.5, 3.5, 3, 1, WHITEWASH, RED_TILES);
        house(177, 17.5, 0, 3.5, 3, 1, ROSE_WASH, RED_TILES);
        house(192, 18, 0, 4.5, 3.5, 2, OCHRE_WASH, SLATES);
        Waterworks.bridge(world.inner(ROAD_X, 0, VillageGround.CREEK_Z, 0));
        Waterworks.dam(world.inner(POND_X, 0, VillageGround.CREEK_Z, 0));
        Waterworks.jetty(world.inner(151, 0, 2, 0.25));
        Waterworks.floodedCave(world.inner(ROAD_X, 0, CAVE_Z, 0), new Dice(land.seed()));
        tower(onGround(TOWER_X, TOWER_Z, 0));
        well(onGround(181, 1, 0));
        lampPost(onGround(183.5, -9, 0.75));
        lampPost(onGround(197, 10, 0.25));
        lampPost(onGround(172.5, 4.5, 0));
        lampPost(onGround(189.5, -45, 0.25));
        onGround(193, 5, 0).put(Kind.CAR, 0, 0, 0, 0.04);
        onGround(173.5, -7.5, 0).put(Kind.CRATE, 0, 0, 0, 0.05);
        onGround(174.5, -8.25, 0).put(Kind.BARREL, 0, 0, 0, 0);
        onGround(184, -3, 0).put(Kind.VILLAGER, 0, 0.2, 0, 0.4);
        onGround(176, 6, 0).put(Kind.VILLAGER, 0, 0.2, 0, 0.8);
        for (int i = 0; i < 6; i++) {
            onGround(172 + 3 * i, 31 + 4 * (i % 3), 0).put(Kind.SHEEP, 0, 0.2, 0, 0.37 * i);
        }
        buildings = world.shapes().build();
        paving = pave();
    }

    public List<Spot> spots() {
        return List.copyOf(world.spots());
    }

    /** Returns the ground at the south end of the square, from where the street leads along −Z. */
    public Vector3d start() {
        return groundAt(ROAD_X, 12);
    }

    /** Returns the ground in the middle of the square. */
    public Vector3d square() {
        return groundAt(ROAD_X, 2);
    }

    /** Returns a point within the boards in the middle of the bridge. */
    public Vector3d bridge() {
        return new Vector3d(ROAD_X, Waterworks.DECK_METRES - 0.0625, VillageGround.CREEK_Z);
    }

    /** Returns a point in the pond behind the dam, a little over its floor. */
    public Vector3d pond() {
        return new Vector3d(POND_X, Waterworks.POND_FLOOR_METRES + 0.75, VillageGround.CREEK_Z);
    }

    /** Returns a point in the cave's pool, a little over its floor. */
    public Vector3d pool() {
        return new Vector3d(ROAD_X, Waterworks.CAVE_FLOOR_METRES + 0.375, CAVE_Z + 2);
    }

    /** Returns the middle of the tower's floor. */
    public Vector3d tower() {
        return groundAt(TOWER_X, TOWER_Z);
    }

    /** Returns the middle of the ring that is painted on the ground beside the tower. */
    public Vector3d mark() {
        return groundAt(TOWER_X, MARK_Z);
    }

    static boolean isPaved(double x, double z) {
        for (Street street : STREETS) {
            if (street.holds(x, z)) {
                return true;
            }
        }
        return false;
    }

    private PrimitiveSet pave() {
        var paints = PrimitiveSet.builder();
        for (Street at : STREETS) {
            paints.add(
                    world.box(at.minX, 1, at.minZ, at.maxX, 6, at.maxZ, COBBLES)
                            .withPriority(Priority.PAINT_ONLY));
        }
        var centre = new Vector3d(TOWER_X, 1, MARK_Z);
        for (int ring = 0; ring < 3; ring++) {
            paints.add(
                    Primitive.cylinder(
                                    centre,
                                    MARK_RADIUS_METRES - 1.2 * ring,
                                    5,
                                    ring == 1 ? WHITE_PAINT : RED_PAINT)
                            .withPriority(Priority.PAINT_ONLY));
        }
        return paints.build();
    }

    /** Steps around it lead up or down to the ground. */
    private void levelSquare() {
        for (int step = 3; step >= 0; step--) {
            double minX = SQUARE.minX - 0.5 * step;
            double minZ = SQUARE.minZ - 0.5 * step;
            double maxX = SQUARE.maxX + 0.5 * step;
            double maxZ = SQUARE.maxZ + 0.5 * step;
            world.carve(minX, SQUARE_METRES + 0.25 * step, minZ, maxX, 6, maxZ);
            world.fill(minX, 1, minZ, maxX, SQUARE_METRES - 0.25 * step, maxZ, COBBLES);
        }
    }

    private void house(
            double x,
            double z,
            double turns,
            double halfWidth,
            double halfDepth,
            int storeys,
            int wall,
            int roof) {
        new House(
                        world.inner(x, SQUARE_METRES + 0.25, z, turns),
                        halfWidth,
                        halfDepth,
                        storeys,
                        wall,
                        roof)
                .build();
    }

    private static void tower(Yard foot) {
        double top = TOWER_METRES;
        foot.post(0, 0, 3, -2, 0.125, MASONRY);
        foot.post(0, 0, 2.25, 0.125, top, BRICKWORK);
        foot.carve(-0.875, 0.125, -0.875, 0.875, top, 0.875);
        foot.carve(-0.5, 0.125, -1.25, 0.5, 2.25, 0);
        foot.post(0, 0, 3, top, top + 0.125, BOARDS);
        for (int side = 0; side < 4; side++) {
            Yard face = foot.inner(0, 0, 0, side / 4.0);
            face.carve(-0.125, 4.5 + 1.5 * side, -1.25, 0.125, 5.5 + 1.5 * side, 0);
            face.post(1.375, 1.375, 0.125, top, top + 2, BEAM);
            face.fill(-1.375, top + 0.875, 1.3125, 1.375, top + 1, 1.4375, BEAM);
        }
        for (int row = 0; row < 7; row++) {
            foot.post(
                    0,
                    0,
                    3.5 - 0.5 * row,
                    top + 2 + 0.1875 * row,
                    top + 2.1875 + 0.1875 * row,
                    RED_TILES);
        }
    }

    private static void well(Yard foot) {
        foot.shapes().add(Primitive.cylinder(foot.point(0, -1, 0), 1, 1.875, MASONRY));
        foot.shapes()
                .add(
                        Primitive.cylinder(foot.point(0, 0, 0), 0.75, 1, Palette.AIR)
                                .withPriority(Priority.CARVE));
        foot.shapes().add(Primitive.cylinder(foot.point(0, 0, 0), 0.75, 0.625, WATER));
        for (int side = -1; side <= 1; side += 2) {
            foot.post(0.875 * side, 0, 0.125, 0.875, 2.625, BEAM);
        }
        for (int row = 0; row < 4; row++) {
            double out = 1 - 0.25 * row;
            foot.fill(-1.25, 2.375 + 0.125 * row, -out, 1.25, 2.5 + 0.125 * row, out, SLATES);
        }
    }

    private static void lampPost(Yard foot) {
        foot.post(0, 0, 0.1875, -1, 3.25, BEAM);
        foot.fill(-0.0625, 3, -0.875, 0.0625, 3.125, 0, BEAM);
        foot.put(Kind.LANTERN, 0, 3, -0.75, 0);
    }

    /** Returns a yard whose height is that of the ground, to the nearest brick. */
    private Yard onGround(double x, double z, double turns) {
        return world.inner(x, Math.rint(groundAt(x, z).y * 8) / 8, z, turns);
    }

    private Vector3d groundAt(double x, double z) {
        return new Vector3d(x, SQUARE.holds(x, z) ? SQUARE_METRES : land.heightAt(x, z), z);
    }
}
