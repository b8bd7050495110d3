package org.ragnavoxel.physics.internal.physx;

import static org.lwjgl.system.MemoryUtil.memGetAddress;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.jspecify.annotations.Nullable;
import physx.physics.PxContactPair;
import physx.physics.PxContactPairFlagEnum;
import physx.physics.PxContactPairHeader;
import physx.physics.PxContactPairPoint;
import physx.physics.PxPairFlagEnum;
import physx.physics.PxSimulationEventCallbackImpl;
import physx.support.PxActorPtr;
import physx.support.PxArray_PxContactPairPoint;

/** Collects what a scene tells of contacts and sleep while its results are fetched. */
final class SceneReports extends PxSimulationEventCallbackImpl {
    private static final int MOST_POINTS = 16;

    /** Points this much further apart than the nearest do not touch yet. */
    private static final float SLACK_METRES = 0.005f;

    final List<ShapeTouch> touches = new ArrayList<>();

    /** Actors whose points cannot be closing at this speed are not reported. */
    double leastSpeed;

    private final Vector3dc origin;
    private final Map<Long, ActorState> states;
    private final PxArray_PxContactPairPoint points = new PxArray_PxContactPairPoint(MOST_POINTS);

    SceneReports(Vector3dc origin, Map<Long, ActorState> states) {
        this.states = states;
        this.origin = origin;
    }

    @Override
    public void onContact(PxContactPairHeader header, PxContactPair pairs, int count) {
        long first = header.getActors(0).getAddress();
        long second = header.getActors(1).getAddress();
        if (ActorState.mostSpeedBetween(states.get(first), states.get(second)) < leastSpeed) {
            return;
        }
        for (int i = 0; i < count; i++) {
            PxContactPair pair = PxContactPair.arrayGet(pairs.getAddress(), i);
            long one = pair.getShapes(0).getAddress();
            long other = pair.getShapes(1).getAddress();
            boolean removed =
                    pair.getFlags().isSet(PxContactPairFlagEnum.eREMOVED_SHAPE_0)
                            || pair.getFlags().isSet(PxContactPairFlagEnum.eREMOVED_SHAPE_1);
            ShapeTouch.Patch patch = removed ? null : patchOf(pair);
            if (patch != null) {
                touches.add(new ShapeTouch(first, second, one, other, patch, false));
            }
            if (removed || pair.getEvents().isSet(PxPairFlagEnum.eNOTIFY_TOUCH_LOST)) {
                touches.add(new ShapeTouch(first, second, one, other, null, removed));
            }
        }
    }

    @Override
    public void onWake(PxActorPtr actors, int count) {
        for (int i = 0; i < count; i++) {
            ActorState state =
                    states.get(memGetAddress(actors.getAddress() + (long) i * Long.BYTES));
            if (state != null) {
                state.inDoubt = true;
            }
        }
    }

    @Override
    public void onSleep(PxActorPtr actors, int count) {
        onWake(actors, count);
    }

    void close() {
        points.destroy();
        destroy();
    }

    private ShapeTouch.@Nullable Patch patchOf(PxContactPair pair) {
        int count = pair.extractContacts(points.begin(), MOST_POINTS);
        if (count == 0) {
            return null;
        }
        PxContactPairPoint deepest = points.get(0);
        for (int i = 1; i < count; i++) {
            if (points.get(i).getSeparation() < deepest.getSeparation()) {
                deepest = points.get(i);
            }
        }
        float furthest = deepest.getSeparation() + SLACK_METRES;
        var mean = new Vector3d();
        var value = new Vector3d();
        int touching = 0;
        double impulse = 0;
        for (int i = 0; i < count; i++) {
            PxContactPairPoint point = points.get(i);
            impulse += Scratch.read(point.getImpulse(), value).length();
            if (point.getSeparation() <= furthest) {
                mean.add(Scratch.read(point.getPosition(), value));
                touching++;
            }
        }
        return new ShapeTouch.Patch(
                mean.div(touching).add(origin), Scratch.read(deepest.getNormal(), value), impulse);
    }
}
