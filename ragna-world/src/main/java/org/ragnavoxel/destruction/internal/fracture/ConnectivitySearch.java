package org.ragnavoxel.destruction.internal.fracture;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.destruction.internal.fracture.Island.Fate;
import org.ragnavoxel.physics.internal.BlockSource;
import org.ragnavoxel.physics.internal.CellMasks;
import org.ragnavoxel.physics.internal.PhysicsMaterials;
import org.ragnavoxel.voxel.internal.mesh.Quad;
import org.ragnavoxel.voxel.internal.storage.Block;
import org.ragnavoxel.voxel.internal.storage.Box;

/** Finds which hard cells hang together, and whether anything holds them up. */
final class ConnectivitySearch {
    /** An island of more parts than this counts as attached. Whole bricks make about 800 m³. */
    static final int MAX_PARTS = 400_000;

    /** The last is tried first, so a search makes for the ground. */
    private static final int[] FACES = {
        Quad.POS_Y, Quad.POS_X, Quad.NEG_X, Quad.POS_Z, Quad.NEG_Z, Quad.NEG_Y
    };

    /** By brick and then face, the brick across it, plus 512 if that is in the next block. */
    private static final int[] ACROSS =
            IntStream.range(0, 6 * Block.BRICKS).map(i -> findAcross(i / 6, i % 6)).toArray();

    private record Place(int x, int y, int z) {
        @Override
        public int hashCode() {
            return (x * 1021 + z) * 1021 + y;
        }
    }

    final BlockSource blocks;
    final PhysicsMaterials materials;
    final List<SearchNode> nodes = new ArrayList<>();
    final List<Island> falling = new ArrayList<>();

    private final @Nullable Box reach;
    private final Box damaged;
    private final Map<Place, SearchNode> byPlace = new HashMap<>();
    private final ArrayDeque<BrickPart> open = new ArrayDeque<>();

    /**
     * Starts with nothing known.
     *
     * @param damaged the blocks around the damage
     * @param reach the blocks that may be searched, or null for a loose piece, which nothing holds
     */
    ConnectivitySearch(
            BlockSource blocks, PhysicsMaterials materials, Box damaged, @Nullable Box reach) {
        this.blocks = blocks;
        this.materials = materials;
        this.damaged = damaged;
        this.reach = reach;
    }

    boolean isLoosePiece() {
        return reach == null;
    }

    /** Returns whether foliage may be followed into a node, which need not be loaded. */
    boolean canRead(SearchNode node) {
        return reach == null
                || (reach.contains(node.x, node.y, node.z) && !blocks.isBedrock(node.y));
    }

    SearchNode node(int x, int y, int z) {
        return byPlace.computeIfAbsent(
                new Place(x, y, z),
                _ -> {
                    var node = new SearchNode(this, x, y, z, isAnchor(x, y, z));
                    nodes.add(node);
                    return node;
                });
    }

    /** Returns the node that is up to one step away along each axis. */
    SearchNode beside(SearchNode node, int dx, int dy, int dz) {
        int index = 9 * dy + 3 * dz + dx + 13;
        SearchNode other = node.around[index];
        if (other == null) {
            other = node(node.x + dx, node.y + dy, node.z + dz);
            node.around[index] = other;
        }
        return other;
    }

    /** Searches from every part that touches cells which a brick has lost. */
    void loosenAround(SearchNode node, int brick, long[] lost) {
        for (BrickPart part : node.parts(brick)) {
            if (part.island == null && CellMasks.touch(lost, part.mask)) {
                search(part, Fate.FALLS);
            }
        }
        for (int face : FACES) {
            SearchNode other = nodeAcross(node, brick, face);
            if (other.anchor) {
                continue;
            }
            for (BrickPart part : other.parts(brickAcross(brick, face))) {
                if (part.island == null
                        && (CellMasks.onFace(lost, face) & part.onFace(face ^ 1)) != 0) {
                    search(part, Fate.FALLS);
                }
            }
        }
    }

    /** Returns a part's island, which takes a fate if it is new and nothing holds it up. */
    Island search(BrickPart start, Fate ifLoose) {
        if (start.island != null) {
            return start.island;
        }
        var island = new Island(ifLoose);
        open.clear();
        join(start, island);
        while (!open.isEmpty()) {
            if ((island.parts.size() > MAX_PARTS && reach != null)
                    || !spread(open.removeLast(), island)) {
                island.fate = Fate.STAYS;
                break;
            }
        }
        if (island.fate == Fate.FALLS) {
            falling.add(island);
        }
        return island;
    }

    /** Adds a part's neighbours to its island, and returns false if something holds one up. */
    private boolean spread(BrickPart part, Island island) {
        boolean canHold = part.shard == BrickPart.UNBROKEN;
        if (canHold && reach != null && isFounded(part.node)) {
            return false;
        }
        for (int face : FACES) {
            long cells = part.onFace(face);
            if (cells == 0) {
                continue;
            }
            SearchNode node = nodeAcross(part.node, part.brick, face);
            if (node.anchor) {
                if (canHold) {
                    return false;
                }
                continue;
            }
            for (BrickPart other : node.parts(brickAcross(part.brick, face))) {
                if (other.island != island
                        && other.shard == part.shard
                        && (cells & other.onFace(face ^ 1)) != 0) {
                    // An island that is loose has all its parts already, so this one stays.
                    if (other.island != null) {
                        return false;
                    }
                    join(other, island);
                }
            }
        }
        return true;
    }

    private void join(BrickPart part, Island island) {
        part.island = island;
        island.parts.add(part);
        open.addLast(part);
    }

    private boolean isFounded(SearchNode node) {
        if (node.founded == null) {
            node.founded =
                    node.anchor || (node.isHardThroughout() && isFounded(beside(node, 0, -1, 0)));
        }
        return node.founded;
    }

    private boolean isAnchor(int x, int y, int z) {
        return reach != null && blocks.holdsUp(x, y, z, damaged, reach);
    }

    private SearchNode nodeAcross(SearchNode node, int brick, int face) {
        return ACROSS[6 * brick + face] < Block.BRICKS
                ? node
                : beside(node, Quad.normal(face, 0), Quad.normal(face, 1), Quad.normal(face, 2));
    }

    private static int brickAcross(int brick, int face) {
        return ACROSS[6 * brick + face] & (Block.BRICKS - 1);
    }

    private static int findAcross(int brick, int face) {
        int x = (brick & 7) + Quad.normal(face, 0);
        int y = (brick >> 6) + Quad.normal(face, 1);
        int z = (brick >> 3 & 7) + Quad.normal(face, 2);
        return Block.brickIndex(x, y, z) + ((x | y | z) >> 3 == 0 ? 0 : Block.BRICKS);
    }
}
