package org.ragnavoxel.objects.internal;

import java.lang.System.Logger.Level;
import java.util.function.Consumer;
import org.joml.Vector3d;
import org.joml.Vector3f;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.ecs.ChunkView;
import org.ragnavoxel.ecs.ObjectColumn;
import org.ragnavoxel.ecs.Query;
import org.ragnavoxel.ecs.World;
import org.ragnavoxel.objects.Hidden;
import org.ragnavoxel.objects.Transform;
import org.ragnavoxel.objects.VoxelObject;
import org.ragnavoxel.render.Camera;
import org.ragnavoxel.render.internal.ActorSink;
import org.ragnavoxel.render.internal.ActorSink.Pose;
import org.ragnavoxel.render.internal.RenderBackend;

/** Hands the renderer each object's sections, at the levels that their distances call for. */
final class InstanceList {
    private static final System.Logger LOG = System.getLogger(InstanceList.class.getName());

    /** An object that would cover less than this is left out. */
    private static final float LEAST_PIXELS = 0.5f;

    /** A cell over this share of its model spoils the outline, and so gets half the pixels. */
    private static final float CRUDE_SHARE = 0.1f;

    /**
     * What is held shrinks towards the eye by this factor. It looks the same from there, but takes
     * its light from beside the camera and not from inside a wall.
     */
    private static final float HELD_SCALE = 0.1f;

    private final RenderBackend backend;
    private final ActorSink sink;
    private final ModelCache cache;
    private final Motion motion;
    private final Appearances appearances;
    private final Query<?> objects;
    private final Consumer<ChunkView> drawChunk = this::drawChunk;
    private final Consumer<ChunkView> useChunk = this::useChunk;
    private final Vector3d eye = new Vector3d();
    private final Vector3f turned = new Vector3f();
    private float cellsAway;
    private float sizesAway;
    private float crudeMetres;
    private long frame;
    private int drawn;
    private int sections;
    private boolean warned;

    InstanceList(
            World world, RenderBackend backend, ActorSink sink, ModelCache cache, Motion motion) {
        this.sink = sink;
        this.backend = backend;
        this.cache = cache;
        this.motion = motion;
        appearances = new Appearances(backend);
        objects = world.query(Transform.class).with(VoxelObject.class);
    }

    int drawn() {
        return drawn;
    }

    /** Counts as a use of every entity's model, and draws nothing. */
    void useModels() {
        objects.forEachChunk(useChunk);
    }

    void draw(Camera camera) {
        frame++;
        drawn = 0;
        sections = 0;
        eye.set(camera.position());
        double pixelsAtAMetre = backend.height() / (2 * Math.tan(camera.fieldOfView() / 2));
        cellsAway = (float) pixelsAtAMetre / backend.quality().cellPixels();
        sizesAway = (float) pixelsAtAMetre / LEAST_PIXELS;
        objects.forEachChunk(drawChunk);
        if (sections > ActorSink.MAX_INSTANCES && !warned) {
            warned = true;
            LOG.log(
                    Level.WARNING,
                    "Objects need {0} sections, and only the first {1} are drawn",
                    sections,
                    ActorSink.MAX_INSTANCES);
        }
    }

    private void useChunk(ChunkView chunk) {
        ObjectColumn<VoxelObject> column = chunk.column(VoxelObject.class);
        for (int row = 0; row < column.count(); row++) {
            cache.use(column.get(row).model());
        }
    }

    private void drawChunk(ChunkView chunk) {
        motion.place(chunk);
        if (chunk.has(Hidden.class)) {
            useChunk(chunk);
            return;
        }
        ObjectColumn<VoxelObject> column = chunk.column(VoxelObject.class);
        for (int row = 0; row < column.count(); row++) {
            Track track = motion.track(row);
            if (!track.hidden) {
                draw(track, column.get(row), motion.pose(row));
            }
        }
    }

    /** Adds an object to the frame under way, and changes the pose. */
    void draw(Track track, VoxelObject object, Pose pose) {
        ResidentModel model = modelToShow(track, object);
        if (model != null) {
            drawObject(track, model, pose);
        }
    }

    /** Ends the frame under way, once every object has been added. */
    void endFrame() {
        appearances.endFrame(frame);
    }

    /** An entity goes on showing its old model until the new one is ready. */
    private @Nullable ResidentModel modelToShow(Track track, VoxelObject object) {
        ResidentModel shown = track.model;
        boolean usable = shown != null && shown.ready;
        if (shown == null || !usable || !shown.model.equals(object.model())) {
            ResidentModel wanted = cache.use(object.model());
            if (!wanted.ready) {
                return shown != null && usable ? cache.keep(shown) : null;
            }
            shown = wanted;
            track.model = wanted;
            track.frameDrawn = Track.NEVER;
        }
        track.modelFrame = object.frame();
        return cache.keep(shown);
    }

    private void drawObject(Track track, ResidentModel model, Pose pose) {
        pose.held = track.held;
        if (track.held) {
            pose.x = eye.x + (pose.x - eye.x) * HELD_SCALE;
            pose.y = eye.y + (pose.y - eye.y) * HELD_SCALE;
            pose.z = eye.z + (pose.z - eye.z) * HELD_SCALE;
            pose.scale *= HELD_SCALE;
        }
        turn(pose, pose.qw, model.cornerX, model.cornerY, model.cornerZ);
        pose.x += turned.x * pose.scale;
        pose.y += turned.y * pose.scale;
        pose.z += turned.z * pose.scale;
        pose.patternX = model.patternOrigin.x;
        pose.patternY = model.patternOrigin.y;
        pose.patternZ = model.patternOrigin.z;
        // From here on it is the eye in the model's own space, where scale makes no difference.
        turn(
                pose,
                -pose.qw,
                (float) (eye.x - pose.x),
                (float) (eye.y - pose.y),
                (float) (eye.z - pose.z));
        turned.mul(1 / pose.scale);
        float reach = model.metres * (sizesAway + 2);
        boolean inReach = turned.lengthSquared() < reach * reach;
        boolean continued = track.frameDrawn == frame - 1;
        appearances.note(track, model, pose, inReach && !track.held, continued);
        if (inReach) {
            Pose before = continued ? track.drawn : pose;
            crudeMetres = model.metres * CRUDE_SHARE;
            drawNodes(model.frames[track.modelFrame], model.palette, pose, before);
            drawn++;
        }
        Track.copy(pose, track.drawn);
        track.frameDrawn = frame;
    }

    private void drawNodes(MeshNode[] nodes, int palette, Pose now, Pose before) {
        for (MeshNode node : nodes) {
            float split =
                    node.cellMetres * (node.cellMetres > crudeMetres ? 2 * cellsAway : cellsAway);
            if (node.children.length > 0
                    && node.distanceSquared(turned.x, turned.y, turned.z) < split * split) {
                drawNodes(node.children, palette, now, before);
            } else if (node.handle != MeshNode.NONE && ++sections <= ActorSink.MAX_INSTANCES) {
                sink.draw(node.handle, palette, now, before);
            }
        }
    }

    /** Turns a vector by a pose's rotation; with the negative of its {@code qw}, turns it back. */
    private void turn(Pose pose, float qw, float x, float y, float z) {
        float tx = 2 * (pose.qy * z - pose.qz * y);
        float ty = 2 * (pose.qz * x - pose.qx * z);
        float tz = 2 * (pose.qx * y - pose.qy * x);
        turned.set(
                x + qw * tx + pose.qy * tz - pose.qz * ty,
                y + qw * ty + pose.qz * tx - pose.qx * tz,
                z + qw * tz + pose.qx * ty - pose.qy * tx);
    }
}
