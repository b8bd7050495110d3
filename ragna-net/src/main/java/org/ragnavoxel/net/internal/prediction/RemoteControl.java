package org.ragnavoxel.net.internal.prediction;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import org.joml.Quaterniond;
import org.joml.Vector3d;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.ecs.Entity;
import org.ragnavoxel.ecs.World;
import org.ragnavoxel.ecs.data.CompactCodec;
import org.ragnavoxel.net.Avatars;
import org.ragnavoxel.net.MovementLimits;
import org.ragnavoxel.net.PlayerInput;
import org.ragnavoxel.net.internal.entities.Kind;
import org.ragnavoxel.net.internal.entities.NetIds;
import org.ragnavoxel.net.internal.entities.ServerEntities;
import org.ragnavoxel.net.internal.session.Channel;
import org.ragnavoxel.net.internal.session.Peer;
import org.ragnavoxel.net.internal.transport.Lane;
import org.ragnavoxel.objects.Transform;
import org.ragnavoxel.physics.CharacterController;
import org.ragnavoxel.physics.CharacterInput;
import org.ragnavoxel.physics.CharacterState;
import org.ragnavoxel.physics.RigidBody;
import org.ragnavoxel.physics.VehicleControls;
import org.ragnavoxel.voxel.internal.bytes.ByteReader;
import org.ragnavoxel.voxel.internal.bytes.ByteWriter;

/**
 * Has an avatar on the server do what its client asks, and tells the client where it has predicted
 * wrongly.
 *
 * <p>A report is a datagram: its type, the id of the avatar or the vehicle, the number of the last
 * input that it includes, and the state.
 */
final class RemoteControl {
    static final int CHARACTER = 0;
    static final int VEHICLE = 1;

    private static final long MAX_NUMBER = 1L << 48;

    /** A character that has waited for ground makes up for this much of that time. */
    private static final double MAX_WAITED_SECONDS = 0.5;

    private static final double RESTING_REPORT_SECONDS = 0.5;

    /** Inputs for more than this time are not even read within one tick. */
    private static final double MAX_SECONDS_A_TICK = 2;

    private record Step(long number, PlayerInput input, int hash) {}

    /** What the character is to do, and the last of the client's inputs that is done with it. */
    private record Move(CharacterInput input, @Nullable Step step) {}

    private record Report(Entity avatar, long number, CharacterState state) {}

    private final Peer peer;
    private final World world;
    private final ServerEntities entities;
    private final List<Step> taken = new ArrayList<>();
    private @Nullable InputQueue<Step> queue;

    /** Inputs are numbered from 1. */
    private long newest;

    private int receivedSinceStep;

    private @Nullable Step last;

    // The moves that the character has been given, and the input of the last that it has made.
    private final ArrayDeque<Move> moves = new ArrayDeque<>();
    private @Nullable Step made;

    private @Nullable Report confirmed;
    private boolean agreed;

    // A body's transform shows the step before, so its report goes by the inputs of that one.
    private long vehicleNumber;
    private double vehicleLateSeconds;
    private double sinceReport;

    RemoteControl(Peer peer, World world, ServerEntities entities) {
        this.peer = peer;
        this.world = world;
        this.entities = entities;
    }

    void receive(ByteReader in) {
        double seconds = in.single();
        if (!(seconds >= InputFrame.MIN_STEP_SECONDS && seconds <= InputFrame.MAX_STEP_SECONDS)
                || (queue != null && queue.stepSeconds != seconds)) {
            throw ByteReader.damaged("a client's step cannot be " + seconds + " s");
        }
        queue = queue == null ? new InputQueue<>(seconds) : queue;
        if (receivedSinceStep * seconds > MAX_SECONDS_A_TICK) {
            return;
        }
        long first = in.unsigned();
        if (first < 1 || first > MAX_NUMBER) {
            throw ByteReader.damaged("an input's number is out of range");
        }
        InputFrame frame = InputFrame.BLANK;
        for (long number = first; in.remaining() > 0; number++) {
            if (number - first >= InputFrame.MAX_IN_A_DATAGRAM) {
                throw ByteReader.damaged("a datagram has too many inputs");
            }
            frame = InputFrame.read(in, frame);
            if (number > newest) {
                newest = number;
                receivedSinceStep++;
                queue.add(
                        new Step(
                                number,
                                frame.toInput(entities.kinds().all(), entities.context(peer)),
                                frame.hash()));
            }
        }
    }

    /** Applies the inputs that are due in a fixed step. */
    void step(Entity avatar, double tickSeconds, Avatars.InputFilter filter) {
        InputQueue<Step> inputs = queue;
        sinceReport += tickSeconds;
        receivedSinceStep = 0;
        if (inputs == null || peer.isLeaving()) {
            return;
        }
        vehicleNumber = last == null ? 0 : last.number;
        vehicleLateSeconds = inputs.lateSeconds();
        taken.clear();
        int missing = inputs.take(tickSeconds, taken);
        MovementLimits limits =
                Objects.requireNonNullElse(
                        Seats.find(world, avatar, MovementLimits.class), MovementLimits.DEFAULT);
        noteMoves(Seats.characterOf(world, avatar));
        while (moves.size() * inputs.stepSeconds > MAX_WAITED_SECONDS) {
            made = moves.remove().step;
        }
        PlayerInput latest = null;
        for (Step step : taken) {
            last = step;
            PlayerInput allowed = allowed(step.input, limits);
            try {
                latest =
                        Objects.requireNonNull(
                                filter.filter(peer, step.input, allowed),
                                "The input filter gave null");
            } catch (RuntimeException failure) {
                peer.dropForHook(failure);
                return;
            }
            moves.add(new Move(latest.character(), step));
        }
        if (!world.alive(avatar)) {
            return;
        }
        CharacterController character = Seats.characterOf(world, avatar);
        if (character != null) {
            CharacterInput held = character.input();
            var idle =
                    new CharacterInput(
                            new Vector3d(), 0, held.crouch(), held.fly() && limits.mayFly());
            moves.addAll(Collections.nCopies(missing, new Move(idle, last)));
            character.pace(moves.stream().map(Move::input).toList(), inputs.stepSeconds);
        }
        if (latest != null) {
            apply(avatar, latest);
        }
        Entity vehicle = Seats.drivenBy(world, avatar);
        if (vehicle != null && (latest != null || missing > 0)) {
            world.add(
                    vehicle, latest == null ? VehicleControls.IDLE.withBrake(1) : latest.vehicle());
        }
    }

    /**
     * Reports on the avatar, at once when the client begins to be wrong and then along with the
     * poses.
     */
    void report(Entity avatar, CompactCodec<CharacterState> states) {
        boolean poseTick = entities.isPoseTick(peer);
        CharacterController character = Seats.characterOf(world, avatar);
        Entity vehicle = Seats.drivenBy(world, avatar);
        RigidBody body = Seats.bodyOf(world, vehicle);
        if (character != null && entities.knows(peer, avatar)) {
            noteMoves(character);
            var report = new Report(avatar, made == null ? 0 : made.number, character.state());
            boolean agrees = made != null && made.hash == InputFrame.hashOf(report.state);
            if (!agrees && (agreed || poseTick) && !report.equals(confirmed)) {
                ByteWriter out =
                        begin(CHARACTER, avatar, report.number)
                                .raw(states.encode(report.state, entities.context(peer)));
                peer.connection()
                        .sendTracked(
                                Channel.PREDICTION,
                                out,
                                arrived -> confirmed = arrived ? report : null);
            }
            agreed = agrees;
        } else if (vehicle != null
                && body != null
                && poseTick
                && (!body.isResting() || sinceReport >= RESTING_REPORT_SECONDS)) {
            sinceReport = 0;
            ByteWriter out =
                    begin(VEHICLE, vehicle, vehicleNumber).single((float) vehicleLateSeconds);
            BodyMotion.of(world.get(vehicle, Transform.class), body).write(out);
            peer.connection().send(Lane.DATAGRAM, Channel.PREDICTION, out);
        }
    }

    /** It keeps the yaw alone, since a tilted figure would have its hitboxes in the ground. */
    private static PlayerInput allowed(PlayerInput asked, MovementLimits limits) {
        var yaw = new Quaterniond(0, asked.facing().y(), 0, asked.facing().w());
        return asked.withCharacter(limits.apply(asked.character()))
                .withFacing(yaw.lengthSquared() > 0 ? yaw.normalize() : yaw.identity());
    }

    private void noteMoves(@Nullable CharacterController character) {
        while (moves.size() > (character == null ? 0 : character.stepsLeft())) {
            made = moves.remove().step;
        }
    }

    private static ByteWriter begin(int type, Entity entity, long number) {
        var out = new ByteWriter().octet(type);
        NetIds.write(out, entity.bits());
        return out.unsigned(number);
    }

    private void apply(Entity avatar, PlayerInput input) {
        Transform was = Seats.find(world, avatar, Transform.class);
        if (was != null && world.has(avatar, CharacterController.class)) {
            Transform now = was.withRotation(input.facing());
            if (!now.equals(was)) {
                world.set(avatar, now);
            }
        }
        for (Kind kind : entities.kinds().inputs()) {
            Object value =
                    input.components().stream()
                            .filter(kind.type::isInstance)
                            .findFirst()
                            .orElse(null);
            if (value == null) {
                world.remove(avatar, kind.type);
            } else if (!value.equals(Seats.find(world, avatar, kind.type))) {
                world.add(avatar, value);
            }
        }
    }
}
