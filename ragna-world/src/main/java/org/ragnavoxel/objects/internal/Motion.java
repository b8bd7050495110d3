package org.ragnavoxel.objects.internal;

import java.util.Arrays;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.ecs.ChunkView;
import org.ragnavoxel.ecs.DoubleColumn;
import org.ragnavoxel.ecs.Entity;
import org.ragnavoxel.ecs.Field;
import org.ragnavoxel.ecs.FloatColumn;
import org.ragnavoxel.ecs.Query;
import org.ragnavoxel.ecs.World;
import org.ragnavoxel.objects.PointLight;
import org.ragnavoxel.objects.SpotLight;
import org.ragnavoxel.objects.Transform;
import org.ragnavoxel.objects.VoxelObject;
import org.ragnavoxel.render.internal.ActorSink.Pose;

/** Notes what fixed steps move, and says where each object and light is between two of them. */
final class Motion {
    /** Whatever a step moves faster than this has jumped. */
    static final double TELEPORT_METRES_A_SECOND = 300;

    private static final Field<DoubleColumn> X = Field.ofDouble(Transform.class, "x");
    private static final Field<DoubleColumn> Y = Field.ofDouble(Transform.class, "y");
    private static final Field<DoubleColumn> Z = Field.ofDouble(Transform.class, "z");
    private static final Field<FloatColumn> QX = Field.ofFloat(Transform.class, "qx");
    private static final Field<FloatColumn> QY = Field.ofFloat(Transform.class, "qy");
    private static final Field<FloatColumn> QZ = Field.ofFloat(Transform.class, "qz");
    private static final Field<FloatColumn> QW = Field.ofFloat(Transform.class, "qw");
    private static final Field<FloatColumn> SCALE = Field.ofFloat(Transform.class, "scale");

    private final Query<?> objects;
    private final Query<?> lights;
    private final Query<?> spots;
    private final Consumer<ChunkView> noteStarts = this::noteStarts;
    private final Consumer<ChunkView> noteEnds = this::noteEnds;
    private @Nullable Track[] tracks = {};
    private Track[] rowTracks = {};
    private Pose[] rowPoses = {};
    private long step;
    private double jumpMetres;
    private float share;

    Motion(World world) {
        objects = world.query(Transform.class).with(VoxelObject.class);
        lights = world.query(Transform.class).with(PointLight.class).without(VoxelObject.class);
        spots =
                world.query(Transform.class)
                        .with(SpotLight.class)
                        .without(VoxelObject.class)
                        .without(PointLight.class);
    }

    void beforeStep() {
        step++;
        objects.forEachChunk(noteStarts);
        lights.forEachChunk(noteStarts);
        spots.forEachChunk(noteStarts);
    }

    void afterStep(double seconds) {
        jumpMetres = TELEPORT_METRES_A_SECOND * seconds;
        objects.forEachChunk(noteEnds);
        lights.forEachChunk(noteEnds);
        spots.forEachChunk(noteEnds);
    }

    void teleport(Entity entity) {
        trackOf(entity).teleported = true;
    }

    Track trackOf(Entity entity) {
        return trackOf(entity.index(), entity.generation());
    }

    /** Stops hiding an entity, which may be dead or unloaded by now. */
    void reveal(Entity entity) {
        Track track = tracks[entity.index()];
        if (track != null && track.generation == entity.generation()) {
            track.hidden = false;
        }
    }

    /** Returns the pose of a transform, or any pose if that is not finite. */
    static Pose poseOf(Transform transform) {
        var pose = new Pose();
        pose.x = transform.x();
        pose.y = transform.y();
        pose.z = transform.z();
        pose.qx = transform.qx();
        pose.qy = transform.qy();
        pose.qz = transform.qz();
        pose.qw = transform.qw();
        pose.scale = transform.scale();
        return normalise(pose) ? pose : new Pose();
    }

    /** Sets how far the frame lies past the last step, from 0 to 1. */
    void setShare(double interpolation) {
        share = (float) interpolation;
    }

    /** Returns where an entity with some transform is in this frame. */
    Transform drawn(Entity entity, Transform transform) {
        Pose pose = poseOf(transform);
        Track track = trackOf(entity);
        if (track.step == step && !track.teleported) {
            // It is compared with what the step left, which was not normalised.
            pose.qx = transform.qx();
            pose.qy = transform.qy();
            pose.qz = transform.qz();
            pose.qw = transform.qw();
            track.interpolate(pose, share);
        }
        return normalise(pose)
                ? new Transform(
                        pose.x, pose.y, pose.z, pose.qx, pose.qy, pose.qz, pose.qw, pose.scale)
                : transform;
    }

    /** Works out where a chunk's entities are in this frame, for {@link #pose} to give. */
    void place(ChunkView chunk) {
        int rows = read(chunk);
        for (int row = 0; row < rows; row++) {
            Track track = rowTracks[row];
            Pose pose = rowPoses[row];
            if (track.teleported) {
                track.teleported = false;
                track.step = Track.NEVER;
                track.frameDrawn = Track.NEVER;
            }
            if (track.step == step) {
                track.interpolate(pose, share);
            }
            if (!normalise(pose)) {
                throw new IllegalStateException(
                        ("The Transform of %s is not finite, or has a rotation of zeros or a scale"
                                        + " of 0 or less")
                                .formatted(chunk.entity(row)));
            }
        }
    }

    Track track(int row) {
        return rowTracks[row];
    }

    /** Returns a row's transform, which the caller may change. */
    Pose pose(int row) {
        return rowPoses[row];
    }

    /** Lets go of the freed models that the tracks of dead entities hold. */
    void forgetDropped() {
        for (Track track : tracks) {
            if (track != null && track.model != null && track.model.dropped) {
                track.model = null;
            }
        }
    }

    private static boolean normalise(Pose pose) {
        float squared =
                pose.qx * pose.qx + pose.qy * pose.qy + pose.qz * pose.qz + pose.qw * pose.qw;
        float factor = 1 / (float) Math.sqrt(squared);
        pose.qx *= factor;
        pose.qy *= factor;
        pose.qz *= factor;
        pose.qw *= factor;
        return Double.isFinite(pose.x + pose.y + pose.z + pose.scale + squared + factor)
                && pose.scale > 0;
    }

    private void noteStarts(ChunkView chunk) {
        int rows = read(chunk);
        for (int row = 0; row < rows; row++) {
            Track.copy(rowPoses[row], rowTracks[row].from);
            rowTracks[row].step = step;
        }
    }

    private void noteEnds(ChunkView chunk) {
        int rows = read(chunk);
        for (int row = 0; row < rows; row++) {
            Track track = rowTracks[row];
            Pose to = rowPoses[row];
            Track.copy(to, track.to);
            double dx = to.x - track.from.x;
            double dy = to.y - track.from.y;
            double dz = to.z - track.from.z;
            if (track.step == step && dx * dx + dy * dy + dz * dz > jumpMetres * jumpMetres) {
                track.teleported = true;
            }
        }
    }

    private int read(ChunkView chunk) {
        int rows = chunk.count();
        if (rowPoses.length < rows) {
            rowTracks = new Track[2 * rows];
            rowPoses = new Pose[2 * rows];
            Arrays.setAll(rowPoses, _ -> new Pose());
        }
        findTracks(chunk, rows);
        DoubleColumn x = chunk.column(X);
        DoubleColumn y = chunk.column(Y);
        DoubleColumn z = chunk.column(Z);
        FloatColumn qx = chunk.column(QX);
        FloatColumn qy = chunk.column(QY);
        FloatColumn qz = chunk.column(QZ);
        FloatColumn qw = chunk.column(QW);
        FloatColumn scale = chunk.column(SCALE);
        for (int row = 0; row < rows; row++) {
            Pose pose = rowPoses[row];
            pose.x = x.get(row);
            pose.y = y.get(row);
            pose.z = z.get(row);
            pose.qx = qx.get(row);
            pose.qy = qy.get(row);
            pose.qz = qz.get(row);
            pose.qw = qw.get(row);
            pose.scale = scale.get(row);
        }
        return rows;
    }

    private void findTracks(ChunkView chunk, int rows) {
        for (int row = 0; row < rows; row++) {
            rowTracks[row] = trackOf(chunk.entity(row));
        }
    }

    private Track trackOf(int index, int generation) {
        if (index >= tracks.length) {
            tracks = Arrays.copyOf(tracks, 2 * index + 1);
        }
        Track track = tracks[index];
        if (track == null) {
            track = new Track();
            tracks[index] = track;
        }
        if (track.generation != generation) {
            track.reset(generation);
        }
        return track;
    }
}
