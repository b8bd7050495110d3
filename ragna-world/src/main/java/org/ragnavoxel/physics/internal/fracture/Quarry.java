package org.ragnavoxel.physics.internal.fracture;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.physics.internal.Blocks;
import org.ragnavoxel.physics.internal.Masks;
import org.ragnavoxel.physics.internal.Matter;
import org.ragnavoxel.physics.internal.fracture.Group.Fate;
import org.ragnavoxel.voxel.internal.mesh.Quad;
import org.ragnavoxel.voxel.internal.storage.Block;
import org.ragnavoxel.voxel.internal.storage.Box;

/** Finds which hard cells hang together, and whether anything holds them up. */
final class Quarry {
    /** A group of more parts than this counts as attached. Whole bricks make about 800 m³. */
    static final int MAX_PARTS = 400_000;

    /** The last is tried first, so a search makes for the ground. */
    private static final int[] FACES = {
        Quad.POS_Y, Quad.POS_X, Quad.NEG_X, Quad.POS_Z, Quad.NEG_Z, Quad.NEG_Y
    };

    private record Place(int x, int y, int z) {
        @Override
        public int hashCode() {
            return (x * 1021 + z) * 1021 + y;
        }
    }

    final Blocks blocks;
    final Matter matter;
    final List<Site> sites = new ArrayList<>();
    final List<Group> falling = new ArrayList<>();

    private final @Nullable Box reach;
    private final Box damaged;
    private final Map<Place, Site> byPlace = new HashMap<>();
    private final ArrayDeque<Part> open = new ArrayDeque<>();

    /**
     * Starts with nothing known.
     *
     * @param damaged the blocks around the damage
     * @param reach the blocks that may be searched, or null for a loose piece, which nothing holds
     */
    Quarry(Blocks blocks, Matter matter, Box damaged, @Nullable Box reach) {
        this.blocks = blocks;
        this.matter = matter;
        this.damaged = damaged;
        this.reach = reach;
    }

    boolean isLoosePiece() {
        return reach == null;
    }

    /** Returns whether foliage may be followed into a site, which need not be loaded. */
    boolean canRead(Site site) {
        return reach == null
                || (reach.contains(site.x, site.y, site.z) && !blocks.isBedrock(site.y));
    }

    Site site(int x, int y, int z) {
        return byPlace.computeIfAbsent(
                new Place(x, y, z),
                _ -> {
                    var site = new Site(this, x, y, z, isAnchor(x, y, z));
                    sites.add(site);
                    return site;
                });
    }

    /** Returns the site that is up to one step away along each axis. */
    Site beside(Site site, int dx, int dy, int dz) {
        int index = 9 * dy + 3 * dz + dx + 13;
        Site other = site.around[index];
        if (other == null) {
            other = site(site.x + dx, site.y + dy, site.z + dz);
            site.around[index] = other;
        }
        return other;
    }

    /** Searches from every part that touches cells which a brick has lost. */
    void loosenAround(Site site, int brick, long[] lost) {
        for (Part part : site.parts(brick)) {
            if (part.group == null && Masks.touch(lost, part.mask)) {
                search(part, Fate.FALLS);
            }
        }
        for (int face : FACES) {
            Site other = siteAcross(site, brick, face);
            if (other.anchor) {
                continue;
            }
            for (Part part : other.parts(brickAcross(brick, face))) {
                if (part.group == null && (Masks.onFace(lost, face) & part.onFace(face ^ 1)) != 0) {
                    search(part, Fate.FALLS);
                }
            }
        }
    }

    /** Returns a part's group, which takes a fate if it is new and nothing holds it up. */
    Group search(Part start, Fate ifLoose) {
        if (start.group != null) {
            return start.group;
        }
        var group = new Group(ifLoose);
        open.clear();
        join(start, group);
        while (!open.isEmpty()) {
            if ((group.parts.size() > MAX_PARTS && reach != null)
                    || !spread(open.removeLast(), group)) {
                group.fate = Fate.STAYS;
                break;
            }
        }
        if (group.fate == Fate.FALLS) {
            falling.add(group);
        }
        return group;
    }

    /** Adds a part's neighbours to its group, and returns false if something holds one up. */
    private boolean spread(Part part, Group group) {
        boolean canHold = part.shard == Part.UNBROKEN;
        if (canHold && reach != null && isFounded(part.site)) {
            return false;
        }
        for (int face : FACES) {
            long cells = part.onFace(face);
            if (cells == 0) {
                continue;
            }
            Site site = siteAcross(part.site, part.brick, face);
            if (site.anchor) {
                if (canHold) {
                    return false;
                }
                continue;
            }
            for (Part other : site.parts(brickAcross(part.brick, face))) {
                if (other.group != group
                        && other.shard == part.shard
                        && (cells & other.onFace(face ^ 1)) != 0) {
                    // A group that is loose has all its parts already, so this one stays.
                    if (other.group != null) {
                        return false;
                    }
                    join(other, group);
                }
            }
        }
        return true;
    }

    private void join(Part part, Group group) {
        part.group = group;
        group.parts.add(part);
        open.addLast(part);
    }

    private boolean isFounded(Site site) {
        if (site.founded == null) {
            site.founded =
                    site.anchor || (site.isHardThroughout() && isFounded(beside(site, 0, -1, 0)));
        }
        return site.founded;
    }

    /**
     * What is not loaded holds things up, but above the damage: a tree's top may be out of memory.
     */
    private boolean isAnchor(int x, int y, int z) {
        if (reach == null) {
            return false;
        }
        return !reach.contains(x, y, z)
                || blocks.isBedrock(y)
                || (y < damaged.maxY() && !damaged.contains(x, y, z) && !blocks.isLoaded(x, y, z));
    }

    private Site siteAcross(Site site, int brick, int face) {
        int dx = ((brick & 7) + Quad.normal(face, 0)) >> 3;
        int dy = ((brick >> 6) + Quad.normal(face, 1)) >> 3;
        int dz = (((brick >> 3) & 7) + Quad.normal(face, 2)) >> 3;
        return (dx | dy | dz) == 0 ? site : beside(site, dx, dy, dz);
    }

    private static int brickAcross(int brick, int face) {
        return Block.brickIndex(
                brick + Quad.normal(face, 0),
                (brick >> 6) + Quad.normal(face, 1),
                (brick >> 3) + Quad.normal(face, 2));
    }
}
