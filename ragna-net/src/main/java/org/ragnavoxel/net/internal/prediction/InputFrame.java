package org.ragnavoxel.net.internal.prediction;

import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.joml.Quaterniondc;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.ragnavoxel.ecs.data.CompactContext;
import org.ragnavoxel.net.MovementLimits;
import org.ragnavoxel.net.PlayerInput;
import org.ragnavoxel.net.internal.entities.Kind;
import org.ragnavoxel.net.internal.poses.Poses;
import org.ragnavoxel.physics.CharacterInput;
import org.ragnavoxel.physics.CharacterState;
import org.ragnavoxel.physics.VehicleControls;
import org.ragnavoxel.voxel.internal.bytes.ByteReader;
import org.ragnavoxel.voxel.internal.bytes.ByteWriter;

/**
 * One step's input as it is sent, and a hash of the state that the client predicts from it.
 *
 * <p>A datagram is the length of the client's step, the number of the first frame, and the frames.
 * Each is its flags, the hash, and those groups that differ from the frame before.
 *
 * @param values the move and the jump in millimetres, the rotation, and the vehicle's controls
 * @param components the game's own, each as its kind's number and its bytes
 */
@SuppressWarnings("ArrayRecordComponent") // It is never compared.
record InputFrame(int switches, long[] values, byte[] components, int hash) {
    static final int MAX_COMPONENT_BYTES = 256;
    static final int MAX_IN_A_DATAGRAM = 64;
    static final double MIN_STEP_SECONDS = 1.0 / 250;
    static final double MAX_STEP_SECONDS = 0.1001;

    private static final int CROUCH = 1;
    private static final int FLY = 2;
    private static final int HANDBRAKE = 4;

    /** Above the switches, a flag for each group that follows, and last one for the components. */
    private static final int GROUPS_SHIFT = 3;

    private static final int JUMP = 3;
    private static final int ROTATION = 4;
    private static final int VEHICLE = 7;
    private static final int LENGTH = 10;
    private static final int[] GROUPS = {0, JUMP, ROTATION, VEHICLE, LENGTH};
    private static final int COMPONENTS = 1 << (GROUPS_SHIFT + GROUPS.length - 1);
    private static final double STEPS = 1000;

    /** Rounding must not take a move past the greatest speed. */
    private static final MovementLimits ROUNDABLE = new MovementLimits(99.99, 100, true);

    static final InputFrame BLANK = new InputFrame(0, new long[LENGTH], new byte[0], 0);

    static InputFrame of(
            CharacterInput asked, Quaterniondc facing, VehicleControls vehicle, byte[] components) {
        CharacterInput character = ROUNDABLE.apply(asked);
        long[] values = new long[LENGTH];
        for (int i = 0; i < JUMP; i++) {
            values[i] = Math.round(character.move().get(i) * STEPS);
        }
        values[JUMP] = Math.round(character.jumpMetres() * STEPS);
        Poses.putRotation(facing, values, ROTATION);
        values[VEHICLE] = Math.round(vehicle.throttle() * STEPS);
        values[VEHICLE + 1] = Math.round(vehicle.steer() * STEPS);
        values[VEHICLE + 2] = Math.round(vehicle.brake() * STEPS);
        return new InputFrame(
                (character.crouch() ? CROUCH : 0)
                        | (character.fly() ? FLY : 0)
                        | (vehicle.handbrake() ? HANDBRAKE : 0),
                values,
                components,
                0);
    }

    static int hashOf(CharacterState state) {
        long hash = state.flags();
        for (Vector3dc vector : List.of(state.position(), state.velocity())) {
            for (int i = 0; i < 3; i++) {
                hash =
                        (Long.rotateLeft(hash, 23) ^ Double.doubleToLongBits(vector.get(i)))
                                * 0x9E3779B97F4A7C15L;
            }
        }
        return (int) (hash >>> 48);
    }

    static InputFrame read(ByteReader in, InputFrame before) {
        int flags = in.octet();
        int hash = in.octet() | in.octet() << Byte.SIZE;
        long[] values = before.values.clone();
        for (int group = 0; group + 1 < GROUPS.length; group++) {
            if ((flags >> (GROUPS_SHIFT + group) & 1) != 0) {
                for (int i = GROUPS[group]; i < GROUPS[group + 1]; i++) {
                    values[i] += in.signedInt();
                }
            }
        }
        byte[] components =
                (flags & COMPONENTS) == 0
                        ? before.components
                        : in.slice(in.upTo(MAX_COMPONENT_BYTES)).rest();
        return new InputFrame(flags & (CROUCH | FLY | HANDBRAKE), values, components, hash);
    }

    void write(ByteWriter out, InputFrame before) {
        int flags = switches | (Arrays.equals(components, before.components) ? 0 : COMPONENTS);
        var changes = new ByteWriter();
        for (int group = 0; group + 1 < GROUPS.length; group++) {
            if (!Arrays.equals(
                    values,
                    GROUPS[group],
                    GROUPS[group + 1],
                    before.values,
                    GROUPS[group],
                    GROUPS[group + 1])) {
                flags |= 1 << (GROUPS_SHIFT + group);
                for (int i = GROUPS[group]; i < GROUPS[group + 1]; i++) {
                    changes.signed(values[i] - before.values[i]);
                }
            }
        }
        out.octet(flags).octet(hash).octet(hash >> Byte.SIZE).raw(changes);
        if ((flags & COMPONENTS) != 0) {
            out.bytes(components);
        }
    }

    InputFrame withHash(int value) {
        return new InputFrame(switches, values, components, value);
    }

    /** Throws for what is out of range. */
    CharacterInput character() {
        return new CharacterInput(
                new Vector3d(values[0] / STEPS, values[1] / STEPS, values[2] / STEPS),
                values[JUMP] / STEPS,
                (switches & CROUCH) != 0,
                (switches & FLY) != 0);
    }

    /** Throws for what is out of range. */
    PlayerInput toInput(List<Kind> kinds, CompactContext context) {
        Map<Kind, Object> own = new LinkedHashMap<>();
        for (var in = new ByteReader(components); in.remaining() > 0; ) {
            Kind kind = kinds.get(in.upTo(kinds.size() - 1));
            if (!kind.isInput()) {
                throw ByteReader.damaged("a client may not set \"" + kind.name + "\"");
            }
            own.put(kind, kind.codec.decode(in.bytes(), context));
        }
        var vehicle =
                new VehicleControls(
                        values[VEHICLE] / STEPS,
                        values[VEHICLE + 1] / STEPS,
                        values[VEHICLE + 2] / STEPS,
                        (switches & HANDBRAKE) != 0);
        return new PlayerInput(
                character(), Poses.rotation(values, ROTATION), vehicle, List.copyOf(own.values()));
    }
}
