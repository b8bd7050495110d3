package org.ragnavoxel.destruction.internal.fracture;

import static org.ragnavoxel.voxel.internal.storage.Bricks.EDGE;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.PriorityQueue;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.destruction.internal.fracture.Island.Fate;
import org.ragnavoxel.physics.internal.PhysicsMaterials;
import org.ragnavoxel.voxel.Palette;
import org.ragnavoxel.voxel.internal.storage.Block;

/**
 * Shares out the foliage near the damage, by clumps of half a metre. Each goes to the hard island
 * from which the cheapest path through foliage leads to it. Upwards is cheap and thin foliage dear,
 * so a tall crown stays with its trunk, and two crowns part where they barely touch.
 */
final class FoliageOwnership {
    /** Foliage is followed this many clumps sideways from the damage and from what falls. */
    private static final int RANGE = 12;

    private static final int COST_UP = 1;
    private static final int COST_DOWN = 8;
    private static final int COST_ACROSS = 16;

    /** Hard cells beside a clump claim it only if none that touch foliage are near. */
    private static final int COST_OF_A_GAP = 16 * COST_ACROSS;

    /** Past the range, a trunk is taken to stand about two metres on. */
    private static final int COST_OF_THE_EDGE = 6 * COST_ACROSS;

    /** A stray of more parts than this, about a cubic metre, was built to float. */
    private static final int MAX_STRAY_PARTS = 1500;

    private static final int SELF = 13;
    private static final int[] FACES = {4, 10, 12, 14, 16, 22};

    private final ConnectivitySearch connectivity;
    private final Island world = new Island(Fate.STAYS);
    private final Set<FoliageClump> starts = new LinkedHashSet<>();
    private final List<FoliageClump> reached = new ArrayList<>();
    private final List<@Nullable FoliageClump[]> links = new ArrayList<>();
    private final List<Island> strays = new ArrayList<>();

    /** Each holds a cost above the number of a clump. */
    private final PriorityQueue<Long> open = new PriorityQueue<>();

    private final long[] mask = new long[EDGE];
    private int minX = Integer.MAX_VALUE;
    private int minZ = Integer.MAX_VALUE;
    private int maxX = Integer.MIN_VALUE;
    private int maxZ = Integer.MIN_VALUE;

    FoliageOwnership(ConnectivitySearch connectivity) {
        this.connectivity = connectivity;
    }

    void damagedAt(SearchNode node, int brick) {
        starts.add(clumpOf(node, brick));
    }

    /**
     * Gives foliage and strays to the islands that fall, and makes islands of what nothing holds.
     */
    void shareOut() {
        connectivity.falling.forEach(this::markLoose);
        for (FoliageClump start : starts) {
            minX = Math.min(minX, start.x - RANGE);
            minZ = Math.min(minZ, start.z - RANGE);
            maxX = Math.max(maxX, start.x + RANGE);
            maxZ = Math.max(maxZ, start.z + RANGE);
        }
        starts.forEach(this::reachAround);
        for (int i = 0; i < reached.size(); i++) {
            FoliageClump clump = reached.get(i);
            links.add(reachAround(clump));
            search(clump);
        }
        if (connectivity.isLoosePiece()) {
            promoteLargestStray();
        }
        for (FoliageClump clump : reached) {
            findSupport(clump);
        }
        settle();
        for (FoliageClump clump : reached) {
            if (clump.owner == null) {
                var island = new Island(Fate.FALLS);
                connectivity.falling.add(island);
                offer(clump, island, 0);
                settle();
            }
        }
    }

    private void markLoose(Island island) {
        FoliageClump last = null;
        for (BrickPart part : island.parts) {
            FoliageClump clump = clumpOf(part.node, part.brick);
            if (clump != last && !clump.loose) {
                clump.loose = true;
                starts.add(clump);
            }
            last = clump;
        }
    }

    /** Returns the 27 clumps around one, with null for those out of range. */
    private @Nullable FoliageClump[] reachAround(FoliageClump clump) {
        @Nullable FoliageClump[] around = new @Nullable FoliageClump[27];
        for (int index = 0; index < around.length; index++) {
            int x = clump.x + index % 3 - 1;
            int y = clump.y + index / 9 - 1;
            int z = clump.z + index / 3 % 3 - 1;
            SearchNode from = clump.node;
            SearchNode node =
                    connectivity.beside(
                            from, (x >> 1) - from.x, (y >> 1) - from.y, (z >> 1) - from.z);
            boolean inRange = x >= minX && x <= maxX && z >= minZ && z <= maxZ;
            if (connectivity.isLoosePiece() || (inRange && connectivity.canRead(node))) {
                FoliageClump other = clump(node, x, y, z);
                around[index] = other;
                if (other.softBricks > 0) {
                    reach(other);
                }
            }
        }
        return around;
    }

    private void reach(FoliageClump clump) {
        if (clump.number < 0) {
            clump.number = reached.size();
            reached.add(clump);
        }
    }

    /** Finds what the hard cells in a clump belong to. */
    private void search(FoliageClump clump) {
        if (clump.searched || !clump.hasHard) {
            return;
        }
        clump.searched = true;
        if (clump.node.anchor) {
            clump.support = world;
            return;
        }
        for (int index = 0; index < FoliageClump.BRICKS; index++) {
            for (BrickPart part : clump.node.parts(clump.brick(index))) {
                boolean isNew = part.island == null;
                Island island = connectivity.search(part, Fate.STRAY);
                if (isNew && island.fate == Fate.STRAY) {
                    adopt(island);
                }
                Island support = clump.support;
                if (island.fate != Fate.STRAY
                        && (support == null || island.parts.size() > support.parts.size())) {
                    clump.support = island;
                }
                if (island.fate == Fate.STAYS && !clump.loose) {
                    return;
                }
            }
        }
    }

    /** Makes a stray a way from the foliage at one of its ends to that at another. */
    private void adopt(Island stray) {
        if (stray.parts.size() > MAX_STRAY_PARTS && !connectivity.isLoosePiece()) {
            stray.fate = Fate.STAYS;
            return;
        }
        strays.add(stray);
        for (BrickPart part : stray.parts) {
            FoliageClump clump = clumpOf(part.node, part.brick);
            if (!clump.strays.contains(stray)) {
                clump.strays = new ArrayList<>(clump.strays);
                clump.strays.add(stray);
                reach(clump);
            }
        }
    }

    /** The trunk of a felled tree keeps its crown, though the damage is far from it. */
    private void promoteLargestStray() {
        Comparator<Island> bySize = Comparator.comparingInt(island -> island.parts.size());
        Island largest = strays.stream().max(bySize).orElse(null);
        if (largest != null
                && connectivity.falling.stream()
                        .allMatch(island -> bySize.compare(island, largest) < 0)) {
            largest.fate = Fate.FALLS;
            connectivity.falling.add(largest);
            largest.parts.forEach(part -> clumpOf(part.node, part.brick).support = largest);
        }
    }

    private void findSupport(FoliageClump clump) {
        if (clump.support != null) {
            offer(clump, clump.support, 0);
            return;
        }
        @Nullable FoliageClump[] around = links.get(clump.number);
        for (int face : FACES) {
            FoliageClump other = around[face];
            if (other == null) {
                offer(clump, world, COST_OF_THE_EDGE);
            } else if (other.hasHard && other.number < 0) {
                Island support = supportOfBare(other);
                if (support != null) {
                    offer(clump, support, COST_OF_A_GAP);
                }
            }
        }
    }

    /** Returns an island that has cells in a clump with no foliage. */
    private @Nullable Island supportOfBare(FoliageClump clump) {
        if (clump.node.anchor) {
            return world;
        }
        for (int index = 0; index < FoliageClump.BRICKS && clump.support == null; index++) {
            for (BrickPart part : clump.node.parts(clump.brick(index))) {
                Island island =
                        connectivity.search(
                                part, connectivity.isLoosePiece() ? Fate.FALLS : Fate.STAYS);
                clump.support = island.fate == Fate.STRAY ? null : island;
            }
        }
        return clump.support;
    }

    private void offer(FoliageClump clump, Island owner, int cost) {
        if (cost < clump.cost) {
            clump.cost = cost;
            clump.owner = owner;
            open.add(((long) cost << 32) | clump.number);
        }
    }

    private void settle() {
        for (Long entry = open.poll(); entry != null; entry = open.poll()) {
            FoliageClump clump = reached.get(entry.intValue());
            Island owner = clump.owner;
            if (owner == null || entry >> 32 != clump.cost) {
                continue;
            }
            give(clump, owner);
            @Nullable FoliageClump[] around = links.get(clump.number);
            for (int index = 0; index < around.length; index++) {
                FoliageClump other = around[index];
                if (other != null && other.number >= 0 && index != SELF) {
                    offer(other, owner, clump.cost + costOfStep(index, other));
                }
            }
        }
    }

    private static void give(FoliageClump clump, Island owner) {
        boolean falls = owner.fate == Fate.FALLS;
        if (falls) {
            owner.clumps.add(clump);
        }
        for (Island stray : clump.strays) {
            if (stray.fate == Fate.STRAY) {
                stray.fate = falls ? Fate.CARRIED : Fate.STAYS;
                if (falls) {
                    owner.parts.addAll(stray.parts);
                }
            }
        }
    }

    private static int costOfStep(int index, FoliageClump into) {
        int sideways = (index % 3 == 1 ? 0 : 1) + (index / 3 % 3 == 1 ? 0 : 1);
        int cost = sideways == 2 ? COST_ACROSS * 3 / 2 : COST_ACROSS * sideways;
        cost += index < 9 ? COST_DOWN : index < 18 ? 0 : COST_UP;
        return cost + 2 * cost * (FoliageClump.BRICKS - into.softBricks) / FoliageClump.BRICKS;
    }

    private FoliageClump clumpOf(SearchNode node, int brick) {
        return clump(
                node, node.brickX(brick) >> 2, node.brickY(brick) >> 2, node.brickZ(brick) >> 2);
    }

    private FoliageClump clump(SearchNode node, int x, int y, int z) {
        int octant = (x & 1) | ((y & 1) << 1) | ((z & 1) << 2);
        FoliageClump clump = node.clumps[octant];
        if (clump == null) {
            clump = new FoliageClump(node, x, y, z);
            node.clumps[octant] = clump;
            Block block = node.block();
            for (int index = 0;
                    index < FoliageClump.BRICKS && block.uniformId() != Palette.AIR;
                    index++) {
                int brick = clump.brick(index);
                if (block.brickId(brick) != Palette.AIR) {
                    clump.hasHard |=
                            connectivity.materials.has(block, brick, PhysicsMaterials.HARD);
                    boolean soft =
                            node.isCarved()
                                    ? node.selectSoft(brick, mask)
                                    : connectivity.materials.has(
                                            block, brick, PhysicsMaterials.SOFT);
                    clump.softBricks += soft ? 1 : 0;
                }
            }
        }
        return clump;
    }
}
