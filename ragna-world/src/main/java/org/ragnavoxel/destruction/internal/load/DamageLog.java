package org.ragnavoxel.destruction.internal.load;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.cells.internal.VoxelBoxes;
import org.ragnavoxel.physics.internal.PhysicsMaterials;
import org.ragnavoxel.voxel.Palette;
import org.ragnavoxel.voxel.Region;
import org.ragnavoxel.voxel.Units;
import org.ragnavoxel.voxel.VolumeBuilder;
import org.ragnavoxel.voxel.VoxelVolume;
import org.ragnavoxel.voxel.internal.storage.Block;
import org.ragnavoxel.voxel.internal.storage.Box;
import org.ragnavoxel.voxel.internal.storage.Grid;
import org.ragnavoxel.world.Author;
import org.ragnavoxel.world.ChangeSet;
import org.ragnavoxel.world.ChunkChange;

/** The damage whose load has yet to be solved, and the blocks as they were before it. */
public final class DamageLog {
    /** Changes within a box of this many voxels a side are solved together. */
    private static final int SITE_VOXELS = 24 * Units.VOXELS_PER_METRE;

    private static final int NEWEST_COMPARED = 64;

    /** A site passes at most this many that are not due. */
    private static final int MOST_PASSED = 256;

    /** Changes of one author that lie together. */
    public static final class Site {
        public final Author author;

        /** The voxels that have changed in each block. */
        final Map<GridPoint, Box> changed = new LinkedHashMap<>();

        /** Once it is taken: what all damage within its reach has replaced. */
        Map<GridPoint, BlockHistory> before = Map.of();

        private Box voxels;
        private long since;
        private long sinceStep;

        private Site(Author author, Box voxels) {
            this.author = author;
            this.voxels = voxels;
        }

        public Box voxels() {
            return voxels;
        }
    }

    private final PhysicsMaterials materials;
    private final int blockLevel;
    private final Deque<Site> waiting = new ArrayDeque<>();
    private final ReplacedBlocks replaced = new ReplacedBlocks();
    private long serial;
    private long steps;

    public DamageLog(PhysicsMaterials materials, int level) {
        this.materials = materials;
        blockLevel = Units.BLOCK_LEVEL + level;
    }

    @SuppressWarnings("ReferenceEquality") // An edit keeps the very blocks that it leaves alone.
    public void add(ChangeSet changes) {
        serial++;
        for (ChunkChange change : changes.chunks()) {
            Grid old = change.before().voxels().grid();
            Grid now = change.after().voxels().grid();
            Box voxels = VoxelBoxes.changedBy(change);
            Map<GridPoint, Box> changed = new LinkedHashMap<>();
            voxels.touched(blockLevel)
                    .forEach(
                            (x, y, z) -> {
                                Block block = old.block(x, y, z);
                                if (block != now.block(x, y, z)
                                        && block.uniformId() != Palette.AIR) {
                                    var place = new GridPoint(x, y, z);
                                    keep(place, BlockHistory.of(block));
                                    Box whole = Box.cube(x, y, z, 1).scaled(1 << blockLevel);
                                    changed.put(place, whole.intersect(voxels));
                                }
                            });
            if (!changed.isEmpty()) {
                Site site = siteFor(changes.author(), voxels);
                changed.forEach((place, box) -> site.changed.merge(place, box, Box::union));
            }
        }
    }

    /** Takes a block as it was before damage that a save has kept. */
    public void add(Author author, VoxelVolume before) {
        serial++;
        Box voxels = VoxelBoxes.voxelsOf(before.region());
        var place = new GridPoint(voxels.minX(), voxels.minY(), voxels.minZ()).coarser(blockLevel);
        keep(place, BlockHistory.of(before.grid().block(place.x(), place.y(), place.z())));
        siteFor(author, voxels).changed.merge(place, voxels, Box::union);
    }

    /**
     * Lists the blocks as they were before the damage of the sites that wait, and of some that were
     * taken.
     */
    public void forEachReplaced(List<Site> taken, BiConsumer<Author, VoxelVolume> block) {
        for (Site site : taken) {
            site.changed
                    .keySet()
                    .forEach(place -> list(site, place, site.before.get(place), block));
        }
        for (Site site : waiting) {
            for (GridPoint place : site.changed.keySet()) {
                list(site, place, replaced.get(place), block);
            }
        }
    }

    public boolean isEmpty() {
        return waiting.isEmpty();
    }

    /** Returns how many sites wait. */
    public int size() {
        return waiting.size();
    }

    /** Returns whether any site of an author waits. */
    public boolean hasSiteOf(Author author) {
        return waiting.stream().anyMatch(site -> site.author.equals(author));
    }

    /** Counts a step of the physics. */
    public void step() {
        steps++;
    }

    /** Returns for how many steps a site has waited. */
    public long stepsWaited(Site site) {
        return steps - site.sinceStep;
    }

    /**
     * Takes the oldest site that passes a test. It gets the others' blocks too, or each would
     * excuse the other.
     *
     * @param structure gives the voxels whose other damage is solved with a site, or null
     */
    public @Nullable Site poll(Predicate<Site> due, Function<Site, @Nullable Box> structure) {
        Site site = waiting.stream().limit(MOST_PASSED).filter(due).findFirst().orElse(null);
        if (site != null) {
            waiting.remove(site);
            Box shared = structure.apply(site);
            if (shared != null) {
                waiting.removeIf(other -> other.voxels.overlaps(shared) && absorb(site, other));
            }
            site.before = replaced.within(LoadSolver.reachOf(site.voxels).touched(blockLevel));
            replaced.forgetBefore(waiting.isEmpty() ? serial + 1 : waiting.element().since);
        }
        return site;
    }

    /** Has a site that was taken solved again, against the same blocks. */
    public void putBack(Site site) {
        serial++;
        var again = new Site(site.author, site.voxels);
        again.changed.putAll(site.changed);
        site.before.forEach(this::keep);
        again.since = serial;
        again.sinceStep = steps;
        waiting.add(again);
    }

    private void list(
            Site site,
            GridPoint place,
            @Nullable BlockHistory history,
            BiConsumer<Author, VoxelVolume> out) {
        Region region =
                VoxelBoxes.regionOf(
                        blockLevel - Units.BLOCK_LEVEL,
                        Box.cube(place.x(), place.y(), place.z(), 1).scaled(Block.CELLS));
        for (Block version : history == null ? List.<Block>of() : history.versions()) {
            var cells = new VolumeBuilder(materials.palette(), region);
            cells.grid().put(place.x(), place.y(), place.z(), version);
            out.accept(site.author, cells.build());
        }
    }

    private static boolean absorb(Site site, Site other) {
        Box both = site.voxels.union(other.voxels);
        if (Clustering.widthOf(both) > SITE_VOXELS) {
            return false;
        }
        site.voxels = both;
        other.changed.forEach((place, box) -> site.changed.merge(place, box, Box::union));
        return true;
    }

    private void keep(GridPoint place, BlockHistory history) {
        BlockHistory known = replaced.get(place);
        replaced.put(place, known == null ? history : known.and(history, materials), serial);
    }

    private Site siteFor(Author author, Box voxels) {
        var newestFirst = waiting.descendingIterator();
        for (int i = 0; i < NEWEST_COMPARED && newestFirst.hasNext(); i++) {
            Site site = newestFirst.next();
            Box both = site.voxels.union(voxels);
            if (site.author.equals(author) && Clustering.widthOf(both) <= SITE_VOXELS) {
                site.voxels = both;
                return site;
            }
        }
        var site = new Site(author, voxels);
        site.since = serial;
        site.sinceStep = steps;
        waiting.add(site);
        return site;
    }
}
