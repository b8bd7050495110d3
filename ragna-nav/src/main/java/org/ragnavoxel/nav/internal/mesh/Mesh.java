package org.ragnavoxel.nav.internal.mesh;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;
import org.joml.Vector3dc;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.nav.internal.columns.Lazy;
import org.ragnavoxel.nav.internal.columns.Patch;
import org.ragnavoxel.nav.internal.columns.PatchCache;
import org.ragnavoxel.nav.internal.columns.Voxels;
import org.ragnavoxel.voxel.internal.storage.Box;

/**
 * The navigation mesh of one gait: tiles that are built when asked for, and dropped when they have
 * not been for a while. Changes of the world are numbered from 1. It belongs to the world's thread.
 */
public final class Mesh {
    /** How long a tile that nothing needs is kept. */
    public static final double KEEP_SECONDS = 30;

    /** About a square kilometre. Past that, those that were needed longest ago go at once. */
    private static final int MOST_SLOTS = 16_384;

    /** A tile that was needed so recently is built again as soon as it changes. */
    private static final double IN_USE_SECONDS = 1.5;

    final Gait gait;
    final Linker linker = new Linker(this);

    private final PatchCache patches;
    private final Jobs jobs;
    private final Function<Box, List<Link>> marks;
    private final Map<Long, TileSlot> slots = new HashMap<>();
    private final ArrayDeque<TileSlot> wanted = new ArrayDeque<>();
    private final ArrayDeque<TileSlot> urgent = new ArrayDeque<>();

    /** What a game has asked for ahead of need. It waits for all else. */
    private final ArrayDeque<TileSlot> ahead = new ArrayDeque<>();

    private int tiles;
    private long built;
    private double swept;

    /** The seconds of simulation so far. */
    double now;

    /** Takes a function that gives the links of the ladders and doors that start within a box. */
    public Mesh(Gait gait, PatchCache patches, Jobs jobs, Function<Box, List<Link>> marks) {
        this.gait = gait;
        this.patches = patches;
        this.jobs = jobs;
        this.marks = marks;
    }

    public int tileCount() {
        return tiles;
    }

    /** Returns how many tiles it has built in all. */
    public long builtCount() {
        return built;
    }

    public boolean isEmpty() {
        return slots.isEmpty();
    }

    public boolean hasQueue() {
        return !wanted.isEmpty() || !urgent.isEmpty() || !ahead.isEmpty();
    }

    TileSlot slot(int x, int z) {
        TileSlot slot = slots.get(Patch.key(x, z));
        if (slot == null) {
            slot = new TileSlot(x, z);
            slot.used = now;
            slots.put(Patch.key(x, z), slot);
        }
        return slot;
    }

    /** Returns the slot at a point, which is most often the one that was returned last. */
    public TileSlot slotAt(double x, double z, @Nullable TileSlot last) {
        int tileX = Tile.around(x);
        int tileZ = Tile.around(z);
        return last != null && last.x == tileX && last.z == tileZ && !last.dropped
                ? last
                : slot(tileX, tileZ);
    }

    /**
     * Returns whether a point has a floor within some metres over or under it, or none is known.
     */
    public static boolean mayHaveFloor(TileSlot slot, double x, double y, double z, double metres) {
        return slot.tile == null || slot.tile.hasFloor(x, y, z, metres);
    }

    /**
     * Keeps the tiles around a point, and has them built. Returns whether all are there with the
     * changes up to one.
     */
    public boolean want(double x, double z, double metres, long change) {
        boolean ready = true;
        for (int tileZ = Tile.around(z - metres); tileZ <= Tile.around(z + metres); tileZ++) {
            for (int tileX = Tile.around(x - metres); tileX <= Tile.around(x + metres); tileX++) {
                ready &= want(slot(tileX, tileZ), change);
            }
        }
        return ready;
    }

    /** Has the tiles around a point built when the workers have nothing more pressing. */
    public void prepare(double x, double z, double metres) {
        for (int tileZ = Tile.around(z - metres); tileZ <= Tile.around(z + metres); tileZ++) {
            for (int tileX = Tile.around(x - metres); tileX <= Tile.around(x + metres); tileX++) {
                TileSlot slot = slot(tileX, tileZ);
                slot.used = now;
                if (slot.lacks != TileSlot.NEVER && !slot.ahead) {
                    slot.ahead = true;
                    ahead.add(slot);
                }
            }
        }
    }

    boolean want(TileSlot slot, long change) {
        slot.used = now;
        boolean ready = slot.isReady(change);
        if (!ready) {
            enqueue(slot);
        }
        return ready;
    }

    private void rebuildIfInUse(TileSlot slot) {
        if (slot.tile != null && slot.lacks != TileSlot.NEVER && now - slot.used < IN_USE_SECONDS) {
            enqueue(slot);
        }
    }

    private void enqueue(TileSlot slot) {
        if (!slot.queued && !slot.building && !slot.dropped) {
            slot.queued = true;
            slot.urgent = slot.tile != null;
            (slot.urgent ? urgent : wanted).add(slot);
        }
    }

    public void changed(Box box, long change) {
        int reach = gait.reach();
        int minX = Math.floorDiv((box.minX() >> Patch.FINE_LEVEL) - reach, Tile.EDGE);
        int minZ = Math.floorDiv((box.minZ() >> Patch.FINE_LEVEL) - reach, Tile.EDGE);
        int maxX = Math.floorDiv(((box.maxX() - 1) >> Patch.FINE_LEVEL) + reach, Tile.EDGE);
        int maxZ = Math.floorDiv(((box.maxZ() - 1) >> Patch.FINE_LEVEL) + reach, Tile.EDGE);
        for (int z = minZ; z <= maxZ; z++) {
            for (int x = minX; x <= maxX; x++) {
                TileSlot slot = slots.get(Patch.key(x, z));
                if (slot != null) {
                    slot.lacks = Math.min(slot.lacks, change);
                    slot.nextLacks = Math.min(slot.nextLacks, change);
                    rebuildIfInUse(slot);
                }
            }
        }
    }

    /** Starts as many of the wanted tiles as the workers have room for. */
    public void startJobs() {
        while (!urgent.isEmpty() && jobs.hasRoom(true)) {
            start(urgent.remove());
        }
        while (!wanted.isEmpty() && jobs.hasRoom(false)) {
            start(wanted.remove());
        }
        while (!ahead.isEmpty() && jobs.hasRoom(false)) {
            TileSlot slot = ahead.remove();
            slot.ahead = false;
            slot.used = now;
            if (slot.lacks != TileSlot.NEVER && !slot.building) {
                slot.urgent = false;
                start(slot);
            }
        }
    }

    private void start(TileSlot slot) {
        List<Lazy<Patch>> four = new ArrayList<>();
        for (int i = 0; i < 4; i++) {
            four.add(patches.at(Patch.FINE_LEVEL, slot.x + i % 2, slot.z + i / 2));
        }
        int voxels = Tile.EDGE * Gait.CELL;
        int rim = Voxels.voxel(Tile.SNAP_METRES);
        List<Link> marked =
                marks.apply(
                        new Box(
                                slot.x * voxels - rim,
                                0,
                                slot.z * voxels - rim,
                                (slot.x + 1) * voxels + rim,
                                0,
                                (slot.z + 1) * voxels + rim));
        jobs.run(
                slot.urgent,
                () ->
                        new Tile(
                                slot,
                                gait,
                                four.stream().map(Lazy::get).toArray(Patch[]::new),
                                marked),
                tile -> install(slot, tile),
                failure -> {
                    slot.building = false;
                    throw failure;
                });
        slot.queued = false;
        slot.building = true;
        slot.nextLacks = TileSlot.NEVER;
    }

    private void install(TileSlot slot, Tile tile) {
        unlinkAround(slot);
        tiles += slot.tile == null ? 1 : 0;
        built++;
        slot.building = false;
        slot.tile = tile;
        slot.lacks = slot.nextLacks;
        rebuildIfInUse(slot);
    }

    private void unlinkAround(TileSlot slot) {
        for (int i = 0; i < 9; i++) {
            TileSlot near = slots.get(Patch.key(slot.x + i % 3 - 1, slot.z + i / 3 - 1));
            if (near != null && near.tile != null) {
                near.tile.unlink();
            }
        }
    }

    /** Lets time pass, and drops the tiles that are no longer needed. */
    public void advance(double seconds) {
        now += seconds;
        if (now - swept < 1) {
            return;
        }
        swept = now;
        List<TileSlot> idle = new ArrayList<>();
        boolean full = slots.size() > MOST_SLOTS;
        for (TileSlot slot : slots.values()) {
            if (!slot.building
                    && !slot.ahead
                    && !slot.queued
                    && now - slot.used > (full ? IN_USE_SECONDS : KEEP_SECONDS)) {
                idle.add(slot);
            }
        }
        idle.sort(Comparator.comparingDouble(slot -> slot.used));
        for (TileSlot slot : idle) {
            if (now - slot.used > KEEP_SECONDS || slots.size() > MOST_SLOTS) {
                unlinkAround(slot);
                tiles -= slot.tile == null ? 0 : 1;
                slot.tile = null;
                slot.dropped = true;
                slots.remove(Patch.key(slot.x, slot.z));
            }
        }
    }

    /** Offers the tiles around a place and returns true, or asks for those that are lacking. */
    boolean locate(Nearest nearest, long change) {
        boolean ready = want(nearest.place.x(), nearest.place.z(), nearest.across, change);
        if (ready) {
            offerBuilt(nearest);
        }
        return ready;
    }

    void offerBuilt(Nearest nearest) {
        forEachTile(nearest.place, nearest.across, nearest::offer);
    }

    /** Visits the polygons and the links of the tiles that are built around a point. */
    public void forEach(
            Vector3dc around, double metres, Consumer<Polygon> polygons, Consumer<Link> links) {
        forEachTile(
                around,
                metres,
                tile -> {
                    if (!tile.linked) {
                        linker.link(tile);
                    }
                    for (Polygon polygon : tile.polygons) {
                        polygons.accept(polygon);
                        for (Portal portal : polygon.portals) {
                            if (portal.link() != null && portal.to() != null) {
                                links.accept(portal.link());
                            }
                        }
                    }
                });
    }

    private void forEachTile(Vector3dc around, double metres, Consumer<Tile> visitor) {
        for (int z = Tile.around(around.z() - metres); z <= Tile.around(around.z() + metres); z++) {
            for (int x = Tile.around(around.x() - metres);
                    x <= Tile.around(around.x() + metres);
                    x++) {
                TileSlot slot = slots.get(Patch.key(x, z));
                if (slot != null && slot.tile != null) {
                    visitor.accept(slot.tile);
                }
            }
        }
    }
}
