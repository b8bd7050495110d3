package org.ragnavoxel.destruction.internal;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.destruction.Breakable;
import org.ragnavoxel.ecs.Entity;
import org.ragnavoxel.ecs.Query2;
import org.ragnavoxel.ecs.World;
import org.ragnavoxel.objects.ObjectModel;
import org.ragnavoxel.objects.Transform;
import org.ragnavoxel.objects.VoxelObject;
import org.ragnavoxel.physics.internal.BodyPose;
import org.ragnavoxel.physics.internal.PhysicsMaterials;
import org.ragnavoxel.physics.internal.body.Body;
import org.ragnavoxel.physics.internal.physx.Actor;
import org.ragnavoxel.physics.internal.shape.VoxelShape;
import org.ragnavoxel.voxel.Palette;
import org.ragnavoxel.voxel.Region;
import org.ragnavoxel.voxel.VoxelVolume;
import org.ragnavoxel.world.Author;

/** Reads a game's {@link Breakable} entities as pieces, and gives them what is left of them. */
final class BreakableObjects {
    private static final double LEAST_KG = 1e-4;
    private static final int MOST_PALETTES = 64;

    private final World world;
    private final PieceComponents components;
    private final Query2<VoxelObject, Transform> objects;
    private final Map<Palette, PhysicsMaterials> materials = new HashMap<>();

    BreakableObjects(World world, PieceComponents components) {
        this.world = world;
        this.components = components;
        objects =
                world.query(VoxelObject.class, Transform.class)
                        .readOnly(VoxelObject.class, Transform.class)
                        .with(Breakable.class);
    }

    /** Returns the state that follows an object's, with a share of its mass. */
    static Piece remainderOf(Piece object, VoxelShape left, double massShare) {
        Piece.Host was = Objects.requireNonNull(object.host);
        Actor.Settings old = was.settings();
        Actor.Settings settings = null;
        if (old != null) {
            boolean byMaterials = Double.isNaN(old.mass()) && old.shape() instanceof VoxelShape;
            double kg =
                    Double.isNaN(old.mass())
                            ? old.shape().mass() * Math.pow(object.scale, 3)
                            : old.mass();
            double mass = byMaterials ? Double.NaN : Math.max(LEAST_KG, kg * massShare);
            settings = new Actor.Settings(left, 1, mass, old.friction(), old.bounce(), old.drag());
        }
        ObjectModel model =
                ObjectModel.of(left.cells(), left.pivot()).withPatternOrigin(object.patternOrigin);
        var next =
                new Piece(
                        left,
                        object.author,
                        new Piece.Host(VoxelObject.of(model), settings, was.kinematic()));
        next.patternOrigin.set(object.patternOrigin);
        return next;
    }

    boolean any() {
        return objects.count() > 0;
    }

    /** Lists the entities whose cells may come within a distance of a point. */
    List<Entity> near(Vector3dc point, double metres) {
        List<Entity> found = new ArrayList<>();
        objects.forEach(
                (entity, object, at) -> {
                    Region all = object.model().frame(object.frame()).region();
                    double fromCorner =
                            object.model()
                                    .pivot()
                                    .distance(
                                            all.minX() * all.cellMetres(),
                                            all.minY() * all.cellMetres(),
                                            all.minZ() * all.cellMetres());
                    double across =
                            all.cellMetres()
                                    * Vector3d.length(all.sizeX(), all.sizeY(), all.sizeZ());
                    if (point.distance(at.x(), at.y(), at.z())
                            < metres + at.scale() * (fromCorner + across)) {
                        found.add(entity);
                    }
                });
        return found;
    }

    /** Returns the cells that a living entity shows, or null if it is no breakable object. */
    @Nullable VoxelVolume cellsOf(Entity entity) {
        if (!world.has(entity, Breakable.class)
                || !world.has(entity, VoxelObject.class)
                || !world.has(entity, Transform.class)
                || !BodyPose.canBe(world.get(entity, Transform.class))
                || components.contentsOf(entity) != null) {
            return null;
        }
        VoxelObject object = world.get(entity, VoxelObject.class);
        return object.model().frame(object.frame());
    }

    /** Describes an entity that has {@link #cellsOf cells}. It does not measure them. */
    Piece read(Entity entity) {
        VoxelVolume cells = Objects.requireNonNull(cellsOf(entity));
        VoxelObject object = world.get(entity, VoxelObject.class);
        Body body = components.anyBodyOf(entity);
        Vector3dc pivot = object.model().pivot();
        VoxelShape shape =
                body != null
                                && body.shape instanceof VoxelShape own
                                && own.cells().equals(cells)
                                && own.pivot().distance(pivot) == 0
                        ? own
                        : VoxelShape.unmeasured(cells, materialsOf(cells.palette()), pivot);
        return new Piece(
                shape,
                Author.GAME,
                new Piece.Host(
                        object,
                        body == null ? null : body.settings,
                        body != null && body.alwaysKinematic));
    }

    /** Returns whether a piece still describes a living entity, though in an earlier frame. */
    boolean isCurrent(Piece piece, Entity entity) {
        Piece.Host host = Objects.requireNonNull(piece.host);
        Body body = components.anyBodyOf(entity);
        VoxelVolume shown = cellsOf(entity);
        return shown != null
                && (world.get(entity, VoxelObject.class).model().equals(host.object().model())
                        || piece.shape.cells().equals(shown))
                && (body == null ? host.settings() == null : isAlike(body, host));
    }

    /** Returns whether an object's animation has gone on, and no damage waits for the old frame. */
    boolean isOutdated(Piece piece, Entity entity) {
        return piece.host != null
                && !piece.busy
                && piece.hits.isEmpty()
                && piece.host.object().frame() != world.get(entity, VoxelObject.class).frame();
    }

    private static boolean isAlike(Body body, Piece.Host host) {
        Actor.Settings settings = host.settings();
        return settings != null
                && body.alwaysKinematic == host.kinematic()
                && Double.compare(body.settings.mass(), settings.mass()) == 0
                && body.settings.friction() == settings.friction();
    }

    /** Gives an entity another state's model and body. Its {@code RigidBody} stays the same. */
    void replace(Entity entity, Piece next, @Nullable Body body) {
        world.set(entity, Objects.requireNonNull(next.host).object());
        if (body != null) {
            components.replaceBody(entity, body);
        }
    }

    private PhysicsMaterials materialsOf(Palette palette) {
        if (materials.size() > MOST_PALETTES) {
            materials.clear();
        }
        return materials.computeIfAbsent(palette, _ -> new PhysicsMaterials(palette, 0));
    }
}
