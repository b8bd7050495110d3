package org.ragnavoxel.examples.soak;

import java.util.random.RandomGenerator;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.ragnavoxel.ecs.Entity;
import org.ragnavoxel.ecs.World;
import org.ragnavoxel.ecs.data.Saved;
import org.ragnavoxel.liquid.LiquidFlow;
import org.ragnavoxel.liquid.LiquidSource;
import org.ragnavoxel.objects.Transform;
import org.ragnavoxel.physics.Blast;
import org.ragnavoxel.physics.Physics;
import org.ragnavoxel.voxel.Palette;
import org.ragnavoxel.voxel.primitives.Primitive;
import org.ragnavoxel.voxel.primitives.PrimitiveSet;
import org.ragnavoxel.world.VoxelWorld;

/** What the three players do at a site. Each does it through the calls of a single-player game. */
final class Activities {
    private static final double SITE_METRES = 4;
    private static final int MOST_FLOW_STEPS = 600;

    private final Party party;
    private final Audit audit;
    private final Land land;
    private final RandomGenerator random;
    private final Tally tally;
    private final Props props;
    private final Runnable interruption;
    private int actor;

    /**
     * Creates the activities.
     *
     * @param interruption runs between two actions, and may save or have a guest leave
     */
    Activities(
            Party party,
            Audit audit,
            Land land,
            RandomGenerator random,
            Tally tally,
            Runnable interruption) {
        this.party = party;
        this.audit = audit;
        this.land = land;
        this.random = random;
        this.tally = tally;
        this.interruption = interruption;
        props = new Props(party.host, land, audit.props, random, tally);
    }

    /** Makes, changes and destroys saved entities. */
    void furnish(Vector3dc site, int count) {
        for (int left = count; left > 0; left--) {
            props.make(onGround(site));
            props.change();
            if (random.nextInt(3) == 0) {
                props.destroy();
            }
            pause(5);
        }
    }

    /** Digs, builds, blasts and undoes. */
    void dig(Vector3dc site) {
        for (int left = random.nextInt(2, 9); left > 0; left--) {
            int id =
                    random.nextInt(4) > 0
                            ? Palette.AIR
                            : random.nextInt(1, land.source().palette().size());
            if (id == land.water()) {
                audit.water.excuse();
            }
            stamp(anybody(), PrimitiveSet.of(Primitive.sphere(near(site), radius(), id)));
            party.guests.get(left % 2).walkTo(onGround(site));
            pause(10);
            sometimesUndo();
        }
        for (int left = random.nextInt(1, 3); left > 0; left--) {
            blast(anybody(), near(site), radius());
            pause(20);
            sometimesUndo();
        }
    }

    /** Puts up a hut, and cuts its posts until one is left. */
    void collapse(Vector3dc site) {
        Vector3d ground = onGround(site);
        build(Structures.hut(land, ground));
        tally.add(Tally.Count.HUTS);
        props.make(ground.add(0, 2, 0, new Vector3d()));
        for (Vector3d post : Structures.posts(ground).subList(1, 4)) {
            stamp(anybody(), PrimitiveSet.of(Primitive.sphere(post, 0.4, Palette.AIR)));
            pause(15);
        }
        awaitEdits();
        party.steps(60);
        pause(60);
        sometimesUndo();
    }

    /** Fills one side of a dam, and breaks it. The water may also be let out onto the land. */
    void flood(Vector3dc site, boolean letOut) {
        Vector3d ground = onGround(site);
        build(Structures.dam(land, ground));
        tally.add(Tally.Count.DAMS);
        World world = party.host.world();
        String water = land.source().palette().material(land.water()).name();
        // A saved source would come back with a quick-load, and never stop.
        Entity source =
                world.create(
                        Transform.at(Structures.inTank(ground, -0.5).add(0, 0.5, 0)),
                        new LiquidSource(water, land.editMetres()),
                        Saved.NEVER);
        party.steps(30);
        pause(30);
        world.destroy(source);
        blast(anybody(), Structures.inTank(ground, 0), 0.25);
        pause(60);
        if (letOut) {
            Primitive hole = Primitive.sphere(Structures.inTank(ground, 1), 0.3, Palette.AIR);
            stamp(anybody(), PrimitiveSet.of(hole));
            pause(60);
        }
    }

    /** Waits until all that the players have asked for is done and shown. */
    void awaitEdits() {
        Host host = party.host;
        party.stepUntil(
                "editing",
                () ->
                        party.isInStep()
                                && host.streamer().stats().editsShown()
                                && host.physics().settled());
    }

    /** Gives the water some time to come to rest. */
    void awaitWater() {
        LiquidFlow flow = party.host.world().resource(LiquidFlow.class);
        for (int left = MOST_FLOW_STEPS; left > 0 && !flow.isStill(); left--) {
            party.steps(1);
        }
    }

    private void build(PrimitiveSet structure) {
        stamp(anybody(), structure);
        awaitEdits();
    }

    private void stamp(World player, PrimitiveSet shapes) {
        VoxelWorld terrain = player.resource(VoxelWorld.class);
        terrain.checkpoint();
        party.expect(terrain.stamp(shapes));
        tally.add(Tally.Count.STAMPS);
    }

    private void blast(World player, Vector3dc at, double radius) {
        player.resource(VoxelWorld.class).checkpoint();
        player.resource(Physics.class).blast(Blast.at(at, radius));
        tally.add(Tally.Count.BLASTS);
    }

    private void sometimesUndo() {
        if (random.nextInt(4) == 0) {
            VoxelWorld terrain = anybody().resource(VoxelWorld.class);
            terrain.undo();
            tally.add(Tally.Count.UNDOS);
            pause(10);
            if (random.nextInt(3) == 0) {
                terrain.redo();
            }
        }
    }

    /** Returns a guest's world or the host's, who also stands in for a guest who is away. */
    private World anybody() {
        if (random.nextBoolean()) {
            actor = random.nextInt(party.guests.size() + 1);
        }
        return actor < party.guests.size() && party.guests.get(actor).isPlaying()
                ? party.guests.get(actor).world()
                : party.host.world();
    }

    private void pause(int mostSteps) {
        party.steps(random.nextInt(mostSteps));
        interruption.run();
    }

    private double radius() {
        return land.editMetres() * random.nextDouble(0.2, 1);
    }

    private Vector3d near(Vector3dc site) {
        return onGround(site).add(0, land.editMetres() * random.nextDouble(-0.75, 0.5), 0);
    }

    private Vector3d onGround(Vector3dc site) {
        double x = site.x() + random.nextDouble(-SITE_METRES, SITE_METRES);
        double z = site.z() + random.nextDouble(-SITE_METRES, SITE_METRES);
        return new Vector3d(x, land.heightAt(x, z), z);
    }
}
