package org.ragnavoxel.physics.internal.fracture;

import static org.ragnavoxel.voxel.internal.storage.Bricks.EDGE;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.PriorityQueue;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.physics.internal.Matter;
import org.ragnavoxel.physics.internal.fracture.Group.Fate;
import org.ragnavoxel.voxel.Palette;
import org.ragnavoxel.voxel.internal.storage.Block;

/**
 * Shares out the foliage near the damage, by clumps of half a metre. Each goes to the hard group
 * from which the cheapest path through foliage leads to it. Upwards is cheap and thin foliage dear,
 * so a tall crown stays with its trunk, and two crowns part where they barely touch.
 */
final class Foliage {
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

    private final Quarry quarry;
    private final Group world = new Group(Fate.STAYS);
    private final Set<Clump> starts = new LinkedHashSet<>();
    private final List<Clump> reached = new ArrayList<>();
    private final List<@Nullable Clump[]> links = new ArrayList<>();
    private final List<Group> strays = new ArrayList<>();

    /** Each holds a cost above the number of a clump. */
    private final PriorityQueue<Long> open = new PriorityQueue<>();

    private final long[] mask = new long[EDGE];
    private int minX = Integer.MAX_VALUE;
    private int minZ = Integer.MAX_VALUE;
    private int maxX = Integer.MIN_VALUE;
    private int maxZ = Integer.MIN_VALUE;

    Foliage(Quarry quarry) {
        this.quarry = quarry;
    }

    void damagedAt(Site site, int brick) {
        starts.add(clumpOf(site, brick));
    }

    /** Gives foliage and strays to the groups that fall, and makes groups of what nothing holds. */
    void shareOut() {
        quarry.falling.forEach(this::markLoose);
        for (Clump start : starts) {
            minX = Math.min(minX, start.x - RANGE);
            minZ = Math.min(minZ, start.z - RANGE);
            maxX = Math.max(maxX, start.x + RANGE);
            maxZ = Math.max(maxZ, start.z + RANGE);
        }
        starts.forEach(this::reachAround);
        for (int i = 0; i < reached.size(); i++) {
            Clump clump = reached.get(i);
            links.add(reachAround(clump));
            search(clump);
        }
        if (quarry.isLoosePiece()) {
            promoteLargestStray();
        }
        for (Clump clump : reached) {
            findSupport(clump);
        }
        settle();
        for (Clump clump : reached) {
            if (clump.owner == null) {
                var group = new Group(Fate.FALLS);
                quarry.falling.add(group);
                offer(clump, group, 0);
                settle();
            }
        }
    }

    private void markLoose(Group group) {
        Clump last = null;
        for (Part part : group.parts) {
            Clump clump = clumpOf(part.site, part.brick);
            if (clump != last && !clump.loose) {
                clump.loose = true;
                starts.add(clump);
            }
            last = clump;
        }
    }

    /** Returns the 27 clumps around one, with null for those out of range. */
    private @Nullable Clump[] reachAround(Clump clump) {
        @Nullable Clump[] around = new @Nullable Clump[27];
        for (int index = 0; index < around.length; index++) {
            int x = clump.x + index % 3 - 1;
            int y = clump.y + index / 9 - 1;
            int z = clump.z + index / 3 % 3 - 1;
            Site from = clump.site;
            Site site =
                    quarry.beside(from, (x >> 1) - from.x, (y >> 1) - from.y, (z >> 1) - from.z);
            boolean inRange = x >= minX && x <= maxX && z >= minZ && z <= maxZ;
            if (quarry.isLoosePiece() || (inRange && quarry.canRead(site))) {
                Clump other = clump(site, x, y, z);
                around[index] = other;
                if (other.softBricks > 0) {
                    reach(other);
                }
            }
        }
        return around;
    }

    private void reach(Clump clump) {
        if (clump.number < 0) {
            clump.number = reached.size();
            reached.add(clump);
        }
    }

    /** Finds what the hard cells in a clump belong to. */
    private void search(Clump clump) {
        if (clump.searched || !clump.hasHard) {
            return;
        }
        clump.searched = true;
        if (clump.site.anchor) {
            clump.support = world;
            return;
        }
        for (int index = 0; index < Clump.BRICKS; index++) {
            for (Part part : clump.site.parts(clump.brick(index))) {
                boolean isNew = part.group == null;
                Group group = quarry.search(part, Fate.STRAY);
                if (isNew && group.fate == Fate.STRAY) {
                    adopt(group);
                }
                Group support = clump.support;
                if (group.fate != Fate.STRAY
                        && (support == null || group.parts.size() > support.parts.size())) {
                    clump.support = group;
                }
                if (group.fate == Fate.STAYS && !clump.loose) {
                    return;
                }
            }
        }
    }

    /** Makes a stray a way from the foliage at one of its ends to that at another. */
    private void adopt(Group stray) {
        if (stray.parts.size() > MAX_STRAY_PARTS && !quarry.isLoosePiece()) {
            stray.fate = Fate.STAYS;
            return;
        }
        strays.add(stray);
        for (Part part : stray.parts) {
            Clump clump = clumpOf(part.site, part.brick);
            if (!clump.strays.contains(stray)) {
                clump.strays = new ArrayList<>(clump.strays);
                clump.strays.add(stray);
                reach(clump);
            }
        }
    }

    /** The trunk of a felled tree keeps its crown, though the damage is far from it. */
    private void promoteLargestStray() {
        Comparator<Group> bySize = Comparator.comparingInt(group -> group.parts.size());
        Group largest = strays.stream().max(bySize).orElse(null);
        if (largest != null
                && quarry.falling.stream().allMatch(group -> bySize.compare(group, largest) < 0)) {
            largest.fate = Fate.FALLS;
            quarry.falling.add(largest);
            largest.parts.forEach(part -> clumpOf(part.site, part.brick).support = largest);
        }
    }

    private void findSupport(Clump clump) {
        if (clump.support != null) {
            offer(clump, clump.support, 0);
            return;
        }
        @Nullable Clump[] around = links.get(clump.number);
        for (int face : FACES) {
            Clump other = around[face];
            if (other == null) {
                offer(clump, world, COST_OF_THE_EDGE);
            } else if (other.hasHard && other.number < 0) {
                Group support = supportOfBare(other);
                if (support != null) {
                    offer(clump, support, COST_OF_A_GAP);
                }
            }
        }
    }

    /** Returns a group that has cells in a clump with no foliage. */
    private @Nullable Group supportOfBare(Clump clump) {
        if (clump.site.anchor) {
            return world;
        }
        for (int index = 0; index < Clump.BRICKS && clump.support == null; index++) {
            for (Part part : clump.site.parts(clump.brick(index))) {
                Group group = quarry.search(part, quarry.isLoosePiece() ? Fate.FALLS : Fate.STAYS);
                clump.support = group.fate == Fate.STRAY ? null : group;
            }
        }
        return clump.support;
    }

    private void offer(Clump clump, Group owner, int cost) {
        if (cost < clump.cost) {
            clump.cost = cost;
            clump.owner = owner;
            open.add(((long) cost << 32) | clump.number);
        }
    }

    private void settle() {
        for (Long entry = open.poll(); entry != null; entry = open.poll()) {
            Clump clump = reached.get(entry.intValue());
            Group owner = clump.owner;
            if (owner == null || entry >> 32 != clump.cost) {
                continue;
            }
            give(clump, owner);
            @Nullable Clump[] around = links.get(clump.number);
            for (int index = 0; index < around.length; index++) {
                Clump other = around[index];
                if (other != null && other.number >= 0 && index != SELF) {
                    offer(other, owner, clump.cost + costOfStep(index, other));
                }
            }
        }
    }

    private static void give(Clump clump, Group owner) {
        boolean falls = owner.fate == Fate.FALLS;
        if (falls) {
            owner.clumps.add(clump);
        }
        for (Group stray : clump.strays) {
            if (stray.fate == Fate.STRAY) {
                stray.fate = falls ? Fate.CARRIED : Fate.STAYS;
                if (falls) {
                    owner.parts.addAll(stray.parts);
                }
            }
        }
    }

    private static int costOfStep(int index, Clump into) {
        int sideways = (index % 3 == 1 ? 0 : 1) + (index / 3 % 3 == 1 ? 0 : 1);
        int cost = sideways == 2 ? COST_ACROSS * 3 / 2 : COST_ACROSS * sideways;
        cost += index < 9 ? COST_DOWN : index < 18 ? 0 : COST_UP;
        return cost + 2 * cost * (Clump.BRICKS - into.softBricks) / Clump.BRICKS;
    }

    private Clump clumpOf(Site site, int brick) {
        return clump(
                site, site.brickX(brick) >> 2, site.brickY(brick) >> 2, site.brickZ(brick) >> 2);
    }

    private Clump clump(Site site, int x, int y, int z) {
        int octant = (x & 1) | ((y & 1) << 1) | ((z & 1) << 2);
        Clump clump = site.clumps[octant];
        if (clump == null) {
            clump = new Clump(site, x, y, z);
            site.clumps[octant] = clump;
            Block block = site.block();
            for (int index = 0; index < Clump.BRICKS && block.uniformId() != Palette.AIR; index++) {
                int brick = clump.brick(index);
                if (block.brickId(brick) != Palette.AIR) {
                    clump.hasHard |= quarry.matter.has(block, brick, Matter.HARD);
                    boolean soft =
                            site.isCarved()
                                    ? site.selectSoft(brick, mask)
                                    : quarry.matter.has(block, brick, Matter.SOFT);
                    clump.softBricks += soft ? 1 : 0;
                }
            }
        }
        return clump;
    }
}
