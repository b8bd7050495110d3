package org.ragnavoxel.audio.internal;

import java.util.List;
import java.util.stream.IntStream;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.voxel.Units;
import org.ragnavoxel.voxel.query.VoxelHit;
import org.ragnavoxel.voxel.query.VoxelReader;

/** Casts rays through the terrain, to find what muffles each voice and the size of the room. */
final class Acoustics {
    private static final double VOICE_SECONDS = 0.1;
    private static final double ROOM_SECONDS = 0.25;

    /** New voices come first, and may use twice this. */
    private static final int VOICES_A_FRAME = 16;

    /** A sound this near a surface, as a footstep or an impact is, is not behind it. */
    private static final double CLEARANCE_METRES = 0.25;

    /** One that lies up to this deep in the terrain comes from the surface. */
    private static final double BURIED_METRES = 1.5;

    /** Sound bends round what it can pass at this distance. */
    private static final double DETOUR_METRES = 1;

    private static final int DETOURS = 4;
    private static final double THICK_WALL_METRES = 2;
    private static final double ROOM_REACH_METRES = 80;

    /** The share of the energy that a surface takes; a ray that escapes takes all. */
    private static final double ABSORPTION = 0.15;

    /** Flat ground stops half of the rays, and a wood a few more. */
    private static final double OPEN_SHARE = 0.65;

    private static final int RAYS = 48;
    private static final List<Vector3dc> DIRECTIONS =
            IntStream.range(0, RAYS).mapToObj(Acoustics::spiral).toList();

    private Room room = Room.OPEN;
    private double roomAge = Double.POSITIVE_INFINITY;
    private int turn;

    Room room() {
        return room;
    }

    void update(
            @Nullable VoxelReader terrain, Vector3dc ear, List<Playback> voices, double seconds) {
        boolean any = false;
        int measured = 0;
        int first = turn;
        for (int i = 0; i < voices.size(); i++) {
            int index = (first + i) % voices.size();
            Playback voice = voices.get(index);
            Muffling muffling = voice.muffling;
            if (terrain == null
                    || !voice.acoustic
                    || voice.gain == 0
                    || !inWorld(ear)
                    || !inWorld(voice.place)) {
                muffling.clear();
                continue;
            }
            any = true;
            muffling.pass(seconds);
            int budget = Double.isFinite(muffling.age) ? VOICES_A_FRAME : 2 * VOICES_A_FRAME;
            if (muffling.age >= VOICE_SECONDS && measured < budget) {
                muffling.measured(muffling(terrain, ear, voice.place));
                turn = ++measured <= VOICES_A_FRAME ? index + 1 : turn;
            }
        }
        roomAge += seconds;
        if (any && terrain != null && roomAge >= ROOM_SECONDS) {
            room = roomAround(terrain, ear);
            roomAge = 0;
        }
    }

    /** Returns 0 for a clear line, up to a quarter behind a post, and from a half behind a wall. */
    static double muffling(VoxelReader terrain, Vector3dc ear, Vector3dc place) {
        double distance = ear.distance(place) - CLEARANCE_METRES;
        if (distance <= 0) {
            return 0;
        }
        Vector3d ahead = place.sub(ear, new Vector3d()).normalize();
        double near = free(terrain, ear, ahead, distance);
        if (near >= distance) {
            return 0;
        }
        Vector3d back = ahead.negate(new Vector3d());
        Vector3d source = new Vector3d();
        double far = distance;
        for (double depth = 0; depth < BURIED_METRES; depth += CLEARANCE_METRES) {
            if (distance - depth <= near) {
                return 0;
            }
            double air =
                    free(terrain, ear.fma(distance - depth, ahead, source), back, distance - depth);
            if (air > 0) {
                far = distance - depth - air;
                break;
            }
        }
        Vector3d middle = ear.fma((near + far) / 2, ahead, new Vector3d());
        Vector3d aside = Math.abs(ahead.y) < 0.9 ? new Vector3d(0, 1, 0) : new Vector3d(1, 0, 0);
        aside.cross(ahead).normalize(DETOUR_METRES);
        int open = 0;
        for (int i = 0; i < DETOURS; i++) {
            Vector3d via = middle.add(aside.cross(ahead), new Vector3d());
            open += isClear(terrain, ear, via) && isClear(terrain, source, via) ? 1 : 0;
        }
        return open > 0
                ? 0.25 / open
                : 0.5 + 0.5 * Math.clamp((far - near) / THICK_WALL_METRES, 0, 1);
    }

    /** The decay is Eyring's, with the rays' root mean square as the mean free path. */
    static Room roomAround(VoxelReader terrain, Vector3dc ear) {
        int hits = 0;
        double squares = 0;
        for (Vector3dc direction : DIRECTIONS) {
            double metres = free(terrain, ear, direction, ROOM_REACH_METRES);
            if (metres < ROOM_REACH_METRES) {
                hits++;
                squares += metres * metres;
            }
        }
        double share = (double) hits / RAYS;
        if (share <= OPEN_SHARE || squares == 0) {
            return Room.OPEN;
        }
        double metres = Math.sqrt(squares / hits);
        double decay = 0.04 * metres / -Math.log(share * (1 - ABSORPTION));
        return new Room(metres, decay, (share - OPEN_SHARE) / (1 - OPEN_SHARE));
    }

    private static boolean isClear(VoxelReader terrain, Vector3dc from, Vector3dc to) {
        double metres = from.distance(to);
        return free(terrain, from, to.sub(from, new Vector3d()), metres) >= metres;
    }

    private static double free(
            VoxelReader terrain, Vector3dc from, Vector3dc direction, double metres) {
        return terrain.raycast(from, direction, metres).map(VoxelHit::distance).orElse(metres);
    }

    private static boolean inWorld(Vector3dc point) {
        return Math.abs(point.get(point.maxComponent())) < Units.WORLD_LIMIT_METRES - 1;
    }

    /** Spreads directions evenly over a sphere, by the golden angle. */
    private static Vector3dc spiral(int index) {
        double y = 1 - (2 * index + 1.0) / RAYS;
        double angle = index * Math.PI * (3 - Math.sqrt(5));
        double radius = Math.sqrt(1 - y * y);
        return new Vector3d(radius * Math.cos(angle), y, radius * Math.sin(angle));
    }
}
