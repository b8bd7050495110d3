package org.ragnavoxel.physics;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.ecs.Entity;
import org.ragnavoxel.ecs.Query1;
import org.ragnavoxel.ecs.World;
import org.ragnavoxel.liquid.internal.MovingLiquids;
import org.ragnavoxel.physics.internal.body.Body;
import org.ragnavoxel.physics.internal.body.Simulation;
import org.ragnavoxel.physics.internal.body.SimulationFeature;
import org.ragnavoxel.physics.internal.body.StepParameters;
import org.ragnavoxel.physics.internal.ground.AttachedTerrain;
import org.ragnavoxel.physics.internal.liquid.Displacement;
import org.ragnavoxel.physics.internal.liquid.Floater;
import org.ragnavoxel.physics.internal.liquid.Hulls;
import org.ragnavoxel.physics.internal.liquid.Liquids;
import org.ragnavoxel.physics.internal.liquid.ShelteredLiquids;
import org.ragnavoxel.physics.internal.liquid.TerrainLiquids;
import org.ragnavoxel.physics.internal.shape.CollisionShape;
import org.ragnavoxel.voxel.Palette;
import org.ragnavoxel.voxel.Units;
import org.ragnavoxel.voxel.query.VoxelFilter;

/** Lets the bodies that move in liquids float, sink and flood. Others cost it one look each. */
final class Buoyancy implements SimulationFeature {
    /** The displacement of a shape, which its bodies share. */
    private static final class Hull {
        @Nullable Displacement displacement;
        int users;
        boolean failed;
    }

    /** A body that is, or has been, near a liquid. */
    private static final class Member {
        final Hull hull;
        @Nullable Floater floater;
        @Nullable Flooding written;

        Member(Hull hull) {
            this.hull = hull;
        }
    }

    /** A body with no greater radius falls on while its displacement is worked out. */
    private static final double SMALL_METRES = 0.5;

    /** How often a kinematic body is asked whether it is in a liquid. */
    private static final int STEPS_A_LOOK = 16;

    private final World world;
    private final Simulation simulation;
    private final Query1<Flooding> flooding;
    private final IdentityHashMap<CollisionShape, Hull> hulls = new IdentityHashMap<>();
    private final Map<Body, Member> members = new LinkedHashMap<>();
    private final Hulls hollow = new Hulls();
    private int steps;
    private @Nullable AttachedTerrain terrain;
    private @Nullable Liquids liquids;

    Buoyancy(World world, Simulation simulation) {
        this.world = world;
        this.simulation = simulation;
        flooding = world.query(Flooding.class);
        world.setResource(Hulls.class, hollow);
    }

    @Override
    public void exchange() {
        if (simulation.terrain != terrain) {
            terrain = simulation.terrain;
            liquids = terrain == null ? null : new TerrainLiquids(terrain);
            if (terrain != null) {
                terrain.moving = world.tryResource(MovingLiquids.class).orElse(terrain.moving);
            }
        }
        if (terrain != null && !terrain.moving.frame().isStill()) {
            for (Body body : simulation.bodies) {
                if (!body.closed && terrain.moving.stirs(body.min, body.max)) {
                    body.keepAwake();
                }
            }
        }
        for (Entity entity : flooding.entities()) {
            Body body = JointEnd.bodyOf(world, entity);
            if (body != null) {
                var _ = memberOf(body);
            }
        }
        for (var all = members.entrySet().iterator(); all.hasNext(); ) {
            var each = all.next();
            Body body = each.getKey();
            if (body.closed) {
                all.remove();
                hollow.all.remove(each.getValue().floater);
                if (--each.getValue().hull.users == 0) {
                    hulls.remove(body.shape);
                }
            } else if (body.entity != null) {
                exchange(body.entity, body, each.getValue());
            }
        }
    }

    @Override
    public void beforeStep(StepParameters step) {
        Liquids now = liquids;
        if (now == null) {
            return;
        }
        steps++;
        int index = 0;
        for (Body body : simulation.bodies) {
            if (body.kinematic && !body.closed) {
                follow(body, (steps + index++) % STEPS_A_LOOK == 0);
            }
            if (!body.isMoving() || body.closed) {
                continue;
            }
            boolean near = now.mayWet(body.min, body.max);
            Floater floater = near ? memberOf(body).floater : hollowOf(body);
            if (floater != null && (near || floater.isFlooded())) {
                floater.flotation.apply(around(body, now), step);
            }
        }
    }

    /** Nothing lifts a kinematic body, but its hollows keep liquid out all the same. */
    private void follow(Body body, boolean looks) {
        Floater floater = hollowOf(body);
        if (floater != null) {
            floater.flotation.findLevels();
        }
        if (looks
                && terrain != null
                && body.radius() > SMALL_METRES
                && Displacement.isCostly(body.shape)) {
            int keel =
                    terrain.voxels.voxelAt(
                            Units.voxelAt((body.min.x + body.max.x) / 2),
                            Units.voxelAt(body.min.y + (body.max.y - body.min.y) / 16),
                            Units.voxelAt((body.min.z + body.max.z) / 2));
            if (!VoxelFilter.LIQUID.accepts(terrain.voxels.palette(), keel)) {
                return;
            }
            if (floater == null) {
                var _ = memberOf(body);
            } else {
                floater.liquid = keel;
            }
        }
    }

    /** Writes how full a body has run, unless the game has just set that. */
    private void exchange(Entity entity, Body body, Member member) {
        Floater floater = start(body, member);
        // A boat would be swamped by the time that a busy worker has found its hollow.
        if (floater == null
                && !body.kinematic
                && body.radius() > SMALL_METRES
                && !member.hull.failed) {
            body.holdThisStep();
        }
        if (floater == null || !floater.isHollow()) {
            return;
        }
        Flooding given =
                world.has(entity, Flooding.class) ? world.get(entity, Flooding.class) : null;
        if (!Objects.equals(given, member.written)) {
            List<Double> shares = given == null ? List.of() : given.shares();
            Arrays.setAll(floater.flooded, i -> i < shares.size() ? shares.get(i) : 0);
            member.written = given;
            body.keepAwake();
            if (floater.liquid == Palette.AIR && terrain != null) {
                floater.liquid = firstLiquidOf(terrain.voxels.palette());
            }
        } else if (given != null || floater.isFlooded()) {
            var now = new Flooding(Arrays.stream(floater.flooded).boxed().toList());
            if (!now.equals(given)) {
                member.written = now;
                world.add(entity, now);
            }
        }
    }

    /** A hull that is loaded or filled on dry land has touched no liquid that it could show. */
    private static int firstLiquidOf(Palette palette) {
        return IntStream.range(1, palette.size())
                .filter(id -> VoxelFilter.LIQUID.accepts(palette, id))
                .findFirst()
                .orElse(Palette.AIR);
    }

    /** Returns the liquids less what the hulls near a body keep out. */
    private Liquids around(Body body, Liquids open) {
        if (hollow.all.isEmpty()) {
            return open;
        }
        List<Floater> near = new ArrayList<>(0);
        simulation.index.forEachIn(
                body.min,
                body.max,
                other -> {
                    Floater hull =
                            other != body && other instanceof Body host ? hollowOf(host) : null;
                    if (hull != null) {
                        near.add(hull);
                    }
                });
        return near.isEmpty() ? open : new ShelteredLiquids(open, near);
    }

    private @Nullable Floater hollowOf(Body body) {
        Member member = hollow.all.isEmpty() ? null : members.get(body);
        Floater floater = member == null ? null : member.floater;
        return floater != null && floater.isHollow() ? floater : null;
    }

    private Member memberOf(Body body) {
        Member member = members.get(body);
        if (member == null) {
            member = new Member(hulls.computeIfAbsent(body.shape, this::measure));
            member.hull.users++;
            members.put(body, member);
            var _ = start(body, member);
        }
        return member;
    }

    /** Returns a member's floater, which it gets once its displacement is known. */
    private @Nullable Floater start(Body body, Member member) {
        Displacement displacement = member.hull.displacement;
        if (member.floater == null && displacement != null) {
            member.floater = new Floater(body, displacement);
            if (member.floater.isHollow()) {
                hollow.all.add(member.floater);
                body.shelter = member.floater::keepsDry;
            }
        }
        return member.floater;
    }

    private Hull measure(CollisionShape shape) {
        var hull = new Hull();
        if (Displacement.isCostly(shape)) {
            simulation.jobs.run(
                    true,
                    () -> Displacement.of(shape),
                    made -> hull.displacement = made,
                    () -> hull.failed = true);
        } else {
            hull.displacement = Displacement.of(shape);
        }
        return hull;
    }
}
