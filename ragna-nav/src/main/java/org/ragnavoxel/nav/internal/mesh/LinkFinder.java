package org.ragnavoxel.nav.internal.mesh;

import static org.ragnavoxel.nav.internal.columns.Patch.CELL_METRES;
import static org.ragnavoxel.nav.internal.mesh.Gait.CELL;
import static org.ragnavoxel.nav.internal.mesh.Gait.JUMP_MARGIN;

import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.ecs.Entity;
import org.ragnavoxel.nav.internal.columns.Columns;
import org.ragnavoxel.nav.internal.columns.Voxels;

/**
 * Finds the jumps and drops that lead straight out from the walls of a tile's polygons. Each needs
 * the whole box around its arc to be free, so it does not matter how exactly it is flown. Ladders
 * are checked in the same way.
 */
final class LinkFinder {
    /** In columns: the distance between two tries, and the shortest wall that gets one. */
    private static final double SPACING = 10;

    private static final double SHORTEST_WALL = 2;

    /** A leap across a gap may end this many voxels higher than it began. */
    private static final int MOST_LEAP_RISE = 16;

    private final Ground ground;
    private final Columns solid;
    private final Gait gait;
    private final Tile tile;

    // Over the discs that a try has passed: the top of what is in the way, and the lowest ceiling.
    private int highest;
    private int ceiling;

    LinkFinder(Ground ground, Tile tile) {
        this.ground = ground;
        this.tile = tile;
        solid = ground.solid;
        gait = ground.gait;
    }

    void addFrom(Polygon polygon) {
        if (gait.jump() == 0 && gait.drop() == 0) {
            return;
        }
        for (int edge = 0; edge < polygon.cornerCount(); edge++) {
            double dx = polygon.columnX(edge + 1) - polygon.columnX(edge);
            double dz = polygon.columnZ(edge + 1) - polygon.columnZ(edge);
            double length = Math.sqrt(dx * dx + dz * dz);
            int tries =
                    polygon.isWall(edge) && length >= SHORTEST_WALL
                            ? (int) Math.ceil(length / SPACING)
                            : 0;
            for (int i = 0; i < tries; i++) {
                double share = (i + 0.5) / tries;
                double outX = -dz / length;
                double outZ = dx / length;
                attempt(
                        polygon,
                        polygon.columnX(edge) + share * dx - outX / 2,
                        polygon.columnZ(edge) + share * dz - outZ / 2,
                        outX,
                        outZ);
            }
        }
    }

    /**
     * Returns a ladder's link with its foot on the floor or the water that is there, or null if
     * that is too low or something is in the way.
     */
    @Nullable Link fitLadder(Link link) {
        boolean up = link.to().y() > link.from().y();
        Vector3d foot = new Vector3d(up ? link.from() : link.to());
        Vector3dc top = up ? link.to() : link.from();
        double span = foot.distance(top.x(), foot.y, top.z());
        // A climber is as near to the wall as the columns, which swell it, can show.
        double climber = (gait.radius() + 1.5) * CELL_METRES;
        if (span > 2 * climber + 0.5) {
            // It leans, so the columns say nothing of the room over its rungs.
            return link;
        }
        int upper = Voxels.voxel(top.y());
        int floor = Columns.BOTTOM;
        for (double along = span / 2 - climber; along <= span; along += CELL_METRES) {
            Vector3d at = foot.lerp(top, along / span, new Vector3d());
            int x = (int) Math.floor((at.x - tile.minX) / CELL_METRES);
            int z = (int) Math.floor((at.z - tile.minZ) / CELL_METRES);
            if (!ground.holdsDisc(x, z)) {
                return null;
            }
            highest = Columns.BOTTOM;
            ceiling = Columns.TOP;
            passOver(x, z, upper + gait.height());
            if (floor == Columns.BOTTOM) {
                floor = highest;
                int under = solid.spanUnder(Ground.column(x, z), floor);
                if (under == Ground.NONE
                        || solid.top(under) < floor - gait.step()
                        || floor > upper - gait.step()
                        || floor < Voxels.voxel(foot.y) - 2 * CELL * gait.radius()) {
                    return null;
                }
            } else if (highest > upper + CELL) {
                return null;
            }
        }
        foot.y = Voxels.metres(floor);
        return up ? link.between(foot, top) : link.between(top, foot);
    }

    private void attempt(Polygon polygon, double x, double z, double outX, double outZ) {
        int start = polygon.sheet.near((int) x, (int) z);
        boolean afloat = polygon.isDeepWater();
        // A swimmer heaves itself onto a bank that is a step over the water.
        int jump =
                afloat && gait.jump() > 0
                        ? gait.draught() + gait.step() + JUMP_MARGIN
                        : gait.jump();
        int near = 2 * gait.erosion() + 5;
        highest = start;
        ceiling = Columns.TOP;
        int before = start;
        boolean broken = false;
        int lowest = start - Math.max(gait.drop(), gait.step());
        for (int out = 0; out <= Math.max(near, 2 * gait.erosion() + 3 + gait.leap()); out++) {
            int atX = (int) Math.floor(x + out * outX);
            int atZ = (int) Math.floor(z + out * outZ);
            if (!ground.holdsDisc(atX, atZ)) {
                return;
            }
            passOver(atX, atZ, start + gait.height());
            if (highest > start + Math.max(gait.step(), jump - JUMP_MARGIN)
                    || ceiling < highest + gait.height()) {
                return;
            }
            int span = solid.spanUnder(Ground.column(atX, atZ), start + gait.height());
            int floor = span == Ground.NONE ? Columns.BOTTOM : solid.top(span);
            broken |= Math.abs((long) floor - before) > gait.step();
            before = floor;
            if (!broken && out > near) {
                return;
            }
            if (!broken || floor < lowest || !isLanding(atX, atZ, floor)) {
                continue;
            }
            var from =
                    new Vector3d(
                            tile.minX + x * CELL_METRES,
                            Voxels.metres(start),
                            tile.minZ + z * CELL_METRES);
            var to =
                    new Vector3d(
                            from.x + out * outX * CELL_METRES,
                            Voxels.metres(floor),
                            from.z + out * outZ * CELL_METRES);
            boolean oneWay = start - floor > Math.max(gait.step(), gait.jump() - JUMP_MARGIN);
            boolean over = highest > start + gait.step();
            if (!over && floor < start - gait.step() && out <= near) {
                add(polygon, new Link(Crossing.DROP, from, to, 0, Entity.NONE, oneWay));
            } else if (out <= near || (!afloat && highest <= start + MOST_LEAP_RISE)) {
                int rise = out <= near ? Math.min(jump, highest - start + 2 * JUMP_MARGIN) : jump;
                if (rise >= leastRise(out) && ceiling >= start + rise + gait.height()) {
                    add(
                            polygon,
                            new Link(
                                    Crossing.JUMP,
                                    from,
                                    to,
                                    Voxels.metres(rise),
                                    Entity.NONE,
                                    oneWay));
                }
            }
            if (out > near || floor >= start - gait.step()) {
                return;
            }
            // What it can drop into, it may also leap across.
            lowest = start - gait.step();
        }
    }

    /** Returns how high a jump must be to carry so many columns at a run. */
    private static int leastRise(int columns) {
        return Math.max(JUMP_MARGIN, columns * CELL / 4);
    }

    private void add(Polygon polygon, Link link) {
        tile.exits.add(new Tile.Exit(polygon, link));
    }

    private void passOver(int x, int z, int head) {
        for (Ground.Offset offset : ground.disc) {
            int column = Ground.column(x + offset.x(), z + offset.z());
            int span = solid.spanUnder(column, head);
            if (span != Ground.NONE) {
                highest = Math.max(highest, solid.top(span));
                ceiling = Math.min(ceiling, solid.ceiling(column, span));
            } else if (solid.first(column) < solid.end(column)) {
                ceiling = Math.min(ceiling, solid.bottom(solid.first(column)));
            }
        }
    }

    /** Returns whether the whole disc has about that floor, with nothing over it but the way in. */
    private boolean isLanding(int x, int z, int floor) {
        if (!gait.swims() && ground.coverOf(x, z, floor) == Ground.Cover.DEEP_WATER) {
            return false;
        }
        for (Ground.Offset offset : ground.disc) {
            int span =
                    solid.spanUnder(
                            Ground.column(x + offset.x(), z + offset.z()), highest + gait.height());
            int slack =
                    4
                            + (int)
                                    (0.6
                                            * gait.gradient()
                                            * Math.max(Math.abs(offset.x()), Math.abs(offset.z())));
            if (span == Ground.NONE || Math.abs((long) solid.top(span) - floor) > slack) {
                return false;
            }
        }
        return true;
    }
}
