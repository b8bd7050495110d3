package org.ragnavoxel.terrain;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assertions.fail;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.EnumSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import org.joml.Vector3d;
import org.junit.jupiter.api.Test;
import org.ragnavoxel.terrain.internal.Species;
import org.ragnavoxel.terrain.internal.Tree;
import org.ragnavoxel.voxel.Palette;
import org.ragnavoxel.voxel.Region;
import org.ragnavoxel.voxel.Units;
import org.ragnavoxel.voxel.VolumeBuilder;
import org.ragnavoxel.voxel.VoxelVolume;

class ForestTest {
    private static final ReferenceWorld WORLD = new ReferenceWorld(1);

    private static VoxelVolume generate(Region region) {
        var out = new VolumeBuilder(WORLD.palette(), region);
        WORLD.generate(out);
        return out.build();
    }

    /** Returns trees from all over the world. */
    private static List<Tree> someTrees(int count) {
        var random = new Random(count);
        List<Tree> trees = new ArrayList<>();
        while (trees.size() < count) {
            double reach = random.nextBoolean() ? 9000 : 3e7;
            double x = random.nextDouble(-reach, reach);
            double z = random.nextDouble(-reach, reach);
            WORLD.forest().around(x, z, x, z).stream().limit(1).forEach(trees::add);
        }
        return trees;
    }

    private static int cell(double metres, int level) {
        return Units.voxelAt(metres) >> level;
    }

    /** Returns a tree with nothing around it. */
    private static VoxelVolume alone(Tree tree, int level) {
        var out =
                new VolumeBuilder(
                        WORLD.palette(),
                        Region.cube(
                                level,
                                cell(tree.x() - 8, level) & -8,
                                cell(tree.y() - 3, level) & -8,
                                cell(tree.z() - 8, level) & -8,
                                (20 << (6 - level)) + 15 & -8));
        tree.stamp(out);
        return out.build();
    }

    @Test
    void oneTreeStandsIn150SquareMetresOverHalfTheLand() {
        var random = new Random(1);
        int land = 0;
        int wooded = 0;
        int trees = 0;
        Set<Species> kinds = EnumSet.noneOf(Species.class);
        while (land < 1500) {
            double x = random.nextDouble(-3e4, 3e4);
            double z = random.nextDouble(-3e4, 3e4);
            if (WORLD.heightAt(x, z) > 0) {
                List<Tree> near =
                        WORLD.forest().around(x - 20, z - 20, x + 20, z + 20).stream()
                                .filter(t -> Math.abs(t.x() - x) < 20 && Math.abs(t.z() - z) < 20)
                                .toList();
                near.forEach(tree -> kinds.add(tree.species()));
                land++;
                // A plot of forest has 10.7 trees, so one with five is less than half wooded.
                wooded += near.size() >= 6 ? 1 : 0;
                trees += near.size();
            }
        }
        assertEquals(0.5, (double) wooded / land, 0.03);
        assertEquals(300, land * 1600.0 / trees, 12);
        assertEquals(EnumSet.allOf(Species.class), kinds);
    }

    @Test
    void treesAreRootedInDryGround() {
        for (Tree tree : someTrees(400)) {
            double ground = WORLD.heightAt(tree.x(), tree.z());
            int x = cell(tree.x(), 3);
            int y = cell(ground, 3);
            int z = cell(tree.z(), 3);
            VoxelVolume foot =
                    generate(
                            new Region(
                                    3,
                                    x & -8,
                                    (y - 24) & -8,
                                    z & -8,
                                    (x & -8) + 8,
                                    (y + 16) & -8,
                                    (z & -8) + 8));
            assertTrue(ground > 1.5, tree.toString());
            assertEquals(tree.bark(), foot.get(x, y - 2, z), tree.toString());
            assertEquals(tree.bark(), foot.get(x, y + 2, z), tree.toString());
            for (int depth = 0; depth < 20; depth++) {
                assertTrue(WORLD.palette().isOpaque(foot.get(x, y - depth, z)), tree.toString());
            }
        }
    }

    @Test
    void aTreeIs8To15MetresTallAndKeepsWithinItsBounds() {
        for (Tree tree : someTrees(40)) {
            VoxelVolume bricks = alone(tree, 3);
            Region all = bricks.region();
            double top = Double.NEGATIVE_INFINITY;
            for (int y = all.minY(); y < all.maxY(); y += 8) {
                for (int z = all.minZ(); z < all.maxZ(); z += 8) {
                    for (int x = all.minX(); x < all.maxX(); x += 8) {
                        top =
                                Math.max(
                                        top,
                                        checkedTop(tree, bricks.slice(Region.cube(3, x, y, z, 8))));
                    }
                }
            }
            assertEquals(11.5, top - WORLD.heightAt(tree.x(), tree.z()), 3.5, tree.toString());
            assertTrue(tree.reach() <= Tree.MAX_REACH);
        }
    }

    /** Checks what the world says about a block of a tree, and returns the top of its cells. */
    private static double checkedTop(Tree tree, VoxelVolume block) {
        double top = Double.NEGATIVE_INFINITY;
        Region region = block.region();
        if (block.uniformId() == Palette.AIR) {
            return top;
        }
        var highest = new Vector3d();
        for (int i = 0; i < 512; i++) {
            int x = region.minX() + (i & 7);
            int y = region.minY() + (i >> 6);
            int z = region.minZ() + ((i >> 3) & 7);
            if (block.get(x, y, z) != Palette.AIR) {
                top = (y + 1) / 8.0;
                highest.set((x + 0.5) / 8, top, (z + 0.5) / 8);
                assertTrue(tree.touches(Region.cube(0, 8 * x, 8 * y, 8 * z, 8)), tree.toString());
            }
        }
        if ((region.minX() + region.minY() + region.minZ()) % 64 == 0) {
            assertEquals(VoxelVolume.MIXED, WORLD.classify(region));
            assertTrue(WORLD.columnBand(region).maxMetres() >= top);
            assertTrue(WORLD.topAt(highest.x, highest.z) >= top);
        }
        return top;
    }

    @Test
    void wideRegionsLeaveRoomForTheirTrees() {
        for (Tree tree : someTrees(100)) {
            for (int level = 3; level <= 12; level += 3) {
                // The tree stands just outside the region, and reaches over its edge.
                int x = (cell(tree.x(), level) & -8) + (level == 3 ? 8 : 0);
                int y = cell(tree.y() + tree.height(), level) & -8;
                var region =
                        Region.cube(
                                level, x, y, cell(tree.z(), level) & -8, level == 3 ? 2048 : 64);
                assertTrue(WORLD.columnBand(region).maxMetres() >= tree.y() + tree.height());
                assertEquals(VoxelVolume.MIXED, WORLD.classify(region));
            }
        }
    }

    @Test
    void aWideCrownStandsOnANarrowTrunkAtBrickAndBlockLevel() {
        for (Tree tree : someTrees(30)) {
            for (int level : new int[] {Units.BRICK_LEVEL, Units.BLOCK_LEVEL}) {
                VoxelVolume cells = alone(tree, level);
                double trunk = area(cells, tree.y() + 0.5, tree.bark());
                double crown = 0;
                for (double up = 0.3; up < 0.7; up += 0.1) {
                    crown =
                            Math.max(
                                    crown,
                                    area(cells, tree.y() + up * tree.height(), tree.leaves()));
                }
                assertTrue(
                        trunk > 0 && trunk <= 4 && crown > 3 * trunk,
                        tree + ": " + trunk + ", " + crown);
            }
        }
    }

    /** Returns the square metres of an id at a height. */
    private static double area(VoxelVolume cells, double height, int id) {
        Region region = cells.region();
        int count = 0;
        for (int z = region.minZ(); z < region.maxZ(); z++) {
            for (int x = region.minX(); x < region.maxX(); x++) {
                count += cells.get(x, cell(height, region.level()), z) == id ? 1 : 0;
            }
        }
        return count * region.cellMetres() * region.cellMetres();
    }

    @Test
    void farTerrainShowsLeavesWhereTreesStand() {
        List<Tree> trees = someTrees(60);
        for (int level = 7; level <= 12; level++) {
            int leafy = 0;
            for (Tree tree : trees) {
                int x = cell(tree.x(), level);
                int y = cell(tree.y(), level) & -8;
                int z = cell(tree.z(), level);
                VoxelVolume column =
                        generate(
                                new Region(
                                        level,
                                        x & -8,
                                        y - 8,
                                        z & -8,
                                        (x & -8) + 8,
                                        y + 24,
                                        (z & -8) + 8));
                y += 23;
                while (column.get(x, y, z) == Palette.AIR) {
                    y--;
                }
                leafy += WORLD.palette().material(column.get(x, y, z)).density() < 200 ? 1 : 0;
            }
            // Lone trees are lost in a canopy, and these are picked by grove, so many are lone.
            assertTrue(leafy >= (level < Canopy.LEVEL ? 60 : 40), leafy + " at " + level);
        }
    }

    /** What a search from the cut finds must be the whole tree, and nothing that holds it up. */
    @Test
    void aTreeIsOnePieceThatStandsOnItsTrunkAlone() {
        int free = 0;
        for (Tree tree : someTrees(50)) {
            VoxelVolume own = alone(tree, 3);
            int cut = cell(tree.y() + 1.2, 3);
            BitSet piece = pieceAbove(own, tree, cut);
            Region all = own.region();
            for (int y = cut + 8; y < cell(tree.top(), 3); y++) {
                for (int z = cell(tree.z() - tree.reach(), 3);
                        z <= cell(tree.z() + tree.reach(), 3);
                        z++) {
                    for (int x = cell(tree.x() - tree.reach(), 3);
                            x <= cell(tree.x() + tree.reach(), 3);
                            x++) {
                        if (own.get(x, y, z) != Palette.AIR && !piece.get(indexOf(all, x, y, z))) {
                            fail("(%d, %d, %d) floats in %s".formatted(x, y, z, tree));
                        }
                    }
                }
            }
            free += piece.equals(pieceAbove(generate(all), tree, cut)) ? 1 : 0;
        }
        assertEquals(50, free);
    }

    private static BitSet pieceAbove(VoxelVolume cells, Tree tree, int cut) {
        Region all = cells.region();
        var seen = new BitSet();
        var open = new ArrayDeque<int[]>();
        open.add(new int[] {cell(tree.x(), 3), cut, cell(tree.z(), 3)});
        while (!open.isEmpty()) {
            int[] at = open.remove();
            for (int side = 0; side < 6; side++) {
                int[] next = at.clone();
                next[side / 2] += side % 2 * 2 - 1;
                if (next[1] >= cut
                        && all.contains(next[0], next[1], next[2])
                        && !seen.get(indexOf(all, next[0], next[1], next[2]))
                        && cells.get(next[0], next[1], next[2]) != Palette.AIR) {
                    seen.set(indexOf(all, next[0], next[1], next[2]));
                    open.add(next);
                }
            }
        }
        return seen;
    }

    private static int indexOf(Region all, int x, int y, int z) {
        return ((y - all.minY()) * all.sizeZ() + z - all.minZ()) * all.sizeX() + x - all.minX();
    }

    @Test
    void noTreeStandsInTheWayAtTheSpawnPoint() {
        Vector3d eye = WORLD.spawn();
        for (int ahead = 0; ahead < 100; ahead += 2) {
            assertTrue(WORLD.topAt(eye.x, eye.z - ahead) < eye.y);
        }
    }
}
