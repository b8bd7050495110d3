package org.ragnavoxel.examples.valley;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.joml.Vector3i;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.ragnavoxel.voxel.CellPredicate;
import org.ragnavoxel.voxel.Palette;
import org.ragnavoxel.voxel.Region;
import org.ragnavoxel.voxel.Units;
import org.ragnavoxel.voxel.VolumeBuilder;
import org.ragnavoxel.voxel.VoxelVolume;
import org.ragnavoxel.voxel.primitives.PrimitiveSet;

class ValleyTest {
    private static final Valley VALLEY = new Valley(1);

    private static VoxelVolume generate(Valley valley, Region region) {
        var out = new VolumeBuilder(valley.palette(), region);
        valley.generate(out);
        return out.build();
    }

    private static Vector3i cell(Vector3dc place, int level) {
        return new Vector3i(
                Units.voxelAt(place.x()) >> level,
                Units.voxelAt(place.y()) >> level,
                Units.voxelAt(place.z()) >> level);
    }

    private static Region around(Vector3dc place, int level, int cells) {
        Vector3i at = cell(place, level).sub(cells / 2, cells / 2, cells / 2);
        return Region.cube(level, at.x & -8, at.y & -8, at.z & -8, cells);
    }

    private static int count(Region all, CellPredicate test) {
        int count = 0;
        for (int y = all.minY(); y < all.maxY(); y++) {
            for (int z = all.minZ(); z < all.maxZ(); z++) {
                for (int x = all.minX(); x < all.maxX(); x++) {
                    count += test.test(x, y, z) ? 1 : 0;
                }
            }
        }
        return count;
    }

    private static List<Vector3d> sights() {
        Valley.Crystal first = VALLEY.crystals().getFirst();
        return List.of(
                VALLEY.spawn().sub(0, Valley.EYE_METRES, 0),
                VALLEY.tower().add(3, 2, 0),
                new Vector3d(first.entrance()),
                new Vector3d(first.place()));
    }

    @Test
    void aCellDependsOnItsPlaceAndTheSeedAlone() {
        assertPinned(-2126712815506290566L, VALLEY, new Valley(1), sights());
        Valley settled = Valley.withVillage(1);
        Village village = settled.village().orElseThrow();
        List<Vector3d> places =
                List.of(
                        village.bridge(),
                        village.pool(),
                        village.mark(),
                        village.tower(),
                        village.square().add(0, 0, -13),
                        village.square().add(13.5, 1, 2));
        assertPinned(4442768109870786963L, settled, Valley.withVillage(1), places);
    }

    /** Pins the whole village in cells of 50 cm, and the voxels around each of its materials. */
    @Test
    void theVillageKeepsItsCells() {
        Valley valley = Valley.withVillage(1);
        var all = new Region(5, 272, -8, -152, 480, 48, 104);
        VoxelVolume coarse = generate(valley, all);
        Map<Integer, List<Vector3d>> byMaterial = new TreeMap<>();
        long[] hash = {0};
        count(
                all,
                (x, y, z) -> {
                    int id = coarse.get(x, y, z);
                    hash[0] = 31 * hash[0] + id;
                    return id != 0
                            && y + 1 < all.maxY()
                            && coarse.get(x, y + 1, z) != id
                            && byMaterial
                                    .computeIfAbsent(id, _ -> new ArrayList<>())
                                    .add(new Vector3d(x + 0.5, y + 0.5, z + 0.5).div(2));
                });
        for (List<Vector3d> places : byMaterial.values()) {
            for (int i = 0; i < places.size(); i += Math.ceilDiv(places.size(), 3)) {
                VoxelVolume fine = generate(valley, around(places.get(i), 0, 40));
                count(
                        fine.region(),
                        (x, y, z) -> (hash[0] = 31 * hash[0] + fine.get(x, y, z)) == 0);
            }
        }
        assertEquals(
                List.of(23, -8593303885844632646L),
                List.of(byMaterial.size(), hash[0]),
                "Saves depend on these cells");
    }

    @ParameterizedTest
    @ValueSource(longs = {2, 3, 4, -7})
    void theVillageHasLevelGroundACreekAndWaterForItsBoat(long seed) {
        Valley valley = Valley.withVillage(seed);
        Village village = valley.village().orElseThrow();
        for (Spot spot : village.spots()) {
            double ground = valley.heightAt(spot.place().x(), spot.place().z());
            if (spot.kind() == Spot.Kind.BOAT) {
                assertTrue(ground < -0.8, "the boat is aground");
            } else if (spot.place().x() > 170) {
                assertTrue(
                        ground > 1 && ground < 5.5,
                        "below the footings or up to the sills: " + spot);
            }
        }
        assertTrue(valley.heightAt(village.bridge().x, village.bridge().z) < -0.3);
        valley.crystals()
                .forEach(each -> assertTrue(each.entrance().distance(village.square()) > 50));
    }

    private static void assertPinned(
            long expected, Valley valley, Valley again, List<Vector3d> sights) {
        long hash = 0;
        for (Vector3d sight : sights) {
            for (int level = 0; level <= 9; level++) {
                VoxelVolume whole = generate(valley, around(sight, level, 56));
                VoxelVolume part = generate(again, around(sight, level, 16));
                long[] sum = {hash};
                assertEquals(
                        0,
                        count(
                                part.region(),
                                (x, y, z) -> {
                                    sum[0] = 31 * sum[0] + part.get(x, y, z);
                                    return part.get(x, y, z) != whole.get(x, y, z);
                                }));
                hash = sum[0];
            }
        }
        assertEquals(
                expected,
                hash,
                "Saves depend on these cells: raise generatorVersion if they must change");
    }

    @Test
    void eachLevelIsWithinACellOfTheVoxelsCoarsened() {
        for (Vector3d sight : sights()) {
            Vector3i at = cell(sight, 0).sub(128, 128, 128);
            VoxelVolume voxels =
                    generate(VALLEY, Region.cube(0, at.x & -256, at.y & -256, at.z & -256, 512));
            for (int level = 1; level <= 6; level++) {
                VoxelVolume truth = voxels.coarsen(level);
                VoxelVolume made = generate(VALLEY, truth.region());
                Region all = level < 3 ? around(sight, level, 48) : truth.region();
                int shift = level;
                int strays =
                        count(
                                all,
                                (x, y, z) ->
                                        voxels.region()
                                                        .contains(
                                                                (x - 1) << shift,
                                                                (y - 1) << shift,
                                                                (z - 1) << shift)
                                                && voxels.region()
                                                        .contains(
                                                                (x + 1) << shift,
                                                                (y + 1) << shift,
                                                                (z + 1) << shift)
                                                && isStray(truth, made, x, y, z));
                // The tips of blades and the lips of caves may be a cell further off.
                assertTrue(
                        strays <= all.sizeX() * all.sizeZ() / 100,
                        strays + " at level " + level + " near " + sight);
            }
        }
    }

    private static boolean isStray(VoxelVolume truth, VoxelVolume made, int x, int y, int z) {
        return (truth.get(x, y, z) == Palette.AIR) != (made.get(x, y, z) == Palette.AIR)
                && !hasNear(truth, x, y, z, made.get(x, y, z) == Palette.AIR);
    }

    private static boolean hasNear(VoxelVolume cells, int x, int y, int z, boolean air) {
        for (int i = 0; i < 27; i++) {
            var at = new Vector3i(x + i % 3 - 1, y + i / 3 % 3 - 1, z + i / 9 - 1);
            if ((cells.get(at.x, at.y, at.z) == Palette.AIR) == air) {
                return true;
            }
        }
        return false;
    }

    @Test
    void classifyAndTheBandLeaveNothingOut() {
        var random = new Random(1);
        Set<Integer> answers = new HashSet<>();
        for (int i = 0; i < 600; i++) {
            Vector3d place =
                    new Vector3d(sights().get(i % 4))
                            .add(
                                    random.nextDouble(-25, 25),
                                    random.nextDouble(-10, 16),
                                    random.nextDouble(-25, 25));
            Region region = around(place, 3, 8);
            int id = VALLEY.classify(region);
            int found =
                    generate(
                                    VALLEY,
                                    Region.cube(
                                            0,
                                            8 * region.minX(),
                                            8 * region.minY(),
                                            8 * region.minZ(),
                                            64))
                            .uniformId();
            answers.add(id);
            assertTrue(id == VoxelVolume.MIXED || id == found, region.toString());
            assertTrue(found != VoxelVolume.MIXED || VALLEY.columnBand(region).touches(region));
        }
        assertTrue(answers.containsAll(List.of(VoxelVolume.MIXED, Palette.AIR, Materials.ROCK)));
    }

    @ParameterizedTest
    @ValueSource(longs = {1, 2, -7})
    void hasALakeMountainsADryStartAndCrystalsThatAWalkerCanReach(long seed) {
        Valley valley = seed == 1 ? VALLEY : new Valley(seed);
        assertTrue(valley.heightAt(0, 0) < 0 && valley.heightAt(0, -2000) > 100);
        assertTrue(valley.tower().y > 1 && valley.spawn().y > 3);
        Vector3i eye = cell(valley.spawn(), 3);
        VoxelVolume start = generate(valley, around(valley.spawn(), 3, 48));
        assertEquals(Palette.AIR, start.get(eye.x, eye.y - 8, eye.z));
        assertNotEquals(Palette.AIR, start.get(eye.x, eye.y - 15, eye.z));
        assertEquals(5, valley.crystals().size());
        for (Valley.Crystal crystal : valley.crystals()) {
            VoxelVolume cells =
                    generate(
                            valley,
                            around(
                                    new Vector3d(crystal.place()).lerp(crystal.entrance(), 0.5),
                                    4,
                                    192));
            Vector3i heart = cell(crystal.place(), 4);
            assertEquals(crystal.id(), cells.get(heart.x, heart.y, heart.z));
            assertTrue(valley.palette().material(crystal.id()).emission() > 0);
            assertTrue(
                    valley.heightAt(crystal.place().x(), crystal.place().z())
                            > crystal.place().y() + 6,
                    "roofless");
            assertTrue(canWalk(cells, cell(crystal.entrance(), 4), heart), crystal.toString());
        }
    }

    /** Walks on cells of 25 cm, with 2 m of headroom and steps of one cell. */
    private static boolean canWalk(VoxelVolume cells, Vector3i from, Vector3i to) {
        var open = new ArrayDeque<>(List.of(from, new Vector3i(from).add(0, 1, 0)));
        Set<Vector3i> seen = new HashSet<>(open);
        while (!open.isEmpty()) {
            Vector3i at = open.remove();
            if (at.distance(to) < 10) {
                return true;
            }
            for (int i = 0; i < 12; i++) {
                var next =
                        new Vector3i(at)
                                .add(
                                        i % 4 == 0 ? 1 : i % 4 == 1 ? -1 : 0,
                                        i / 4 - 1,
                                        i % 4 == 2 ? 1 : i % 4 == 3 ? -1 : 0);
                if (!seen.contains(next) && canStand(cells, next)) {
                    seen.add(next);
                    open.add(next);
                }
            }
        }
        return false;
    }

    private static boolean canStand(VoxelVolume cells, Vector3i at) {
        for (int up = -1; up < 8; up++) {
            if (!cells.region().contains(at.x, at.y + up, at.z)
                    || (cells.get(at.x, at.y + up, at.z) == Palette.AIR) == (up < 0)) {
                return false;
            }
        }
        return true;
    }

    @Test
    void theMeadowHasGrassAndFlowersThatStandOnTheGround() {
        Set<Integer> ids = new HashSet<>();
        for (int i = 0; i < 8; i++) {
            Vector3d place = VALLEY.spawn().add(0, 0, -7 * i);
            place.y = VALLEY.heightAt(place.x, place.z);
            VoxelVolume cells = generate(VALLEY, around(place, 0, 96));
            assertEquals(
                    0,
                    count(
                            cells.region(),
                            (x, y, z) -> {
                                int id = cells.get(x, y, z);
                                if (id >= Materials.GRASS) {
                                    ids.add(id);
                                }
                                return id == Materials.GRASS
                                        && y > cells.region().minY()
                                        && cells.get(x, y - 1, z) == Palette.AIR;
                            }));
        }
        assertTrue(
                ids.contains(Materials.GRASS) && Materials.PETALS.stream().anyMatch(ids::contains));
    }

    @Test
    void theTowerAndTheTreeAreEachOnePiece() {
        var foot = new Vector3d(1000.3, 20.1, -77.7);
        for (long seed = 0; seed < 3; seed++) {
            assertOnePiece(Tower.at(foot, seed), foot);
            assertOnePiece(GreatTree.at(foot, seed, Materials.FOLIAGE.get(1)), foot);
        }
    }

    private static void assertOnePiece(PrimitiveSet set, Vector3dc foot) {
        Region all = around(new Vector3d(foot).add(0, 7, 0), 3, 176);
        var out = new VolumeBuilder(Materials.PALETTE, all);
        set.rasterise(out);
        VoxelVolume cells = out.build();
        var seen = new BitSet();
        List<Vector3i> found = new ArrayList<>(List.of(cell(foot, 3).sub(0, 2, 0)));
        for (int i = 0; i < found.size(); i++) {
            for (int side = 0; side < 6; side++) {
                var next = new Vector3i(found.get(i));
                next.setComponent(side / 2, next.get(side / 2) + side % 2 * 2 - 1);
                int index = indexOf(all, next.x, next.y, next.z);
                if (cells.get(next.x, next.y, next.z) != Palette.AIR && !seen.get(index)) {
                    seen.set(index);
                    found.add(next);
                }
            }
        }
        List<String> loose = new ArrayList<>();
        count(
                all,
                (x, y, z) ->
                        cells.get(x, y, z) != Palette.AIR
                                && !seen.get(indexOf(all, x, y, z))
                                && loose.add(
                                        new Vector3d(x, y, z).div(8).sub(foot)
                                                + " "
                                                + cells.get(x, y, z)));
        assertEquals(List.of(), loose);
    }

    private static int indexOf(Region all, int x, int y, int z) {
        return ((y - all.minY()) * all.sizeZ() + z - all.minZ()) * all.sizeX() + x - all.minX();
    }
}
