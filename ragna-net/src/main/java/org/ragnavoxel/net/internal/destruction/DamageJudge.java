package org.ragnavoxel.net.internal.destruction;

import java.util.ArrayDeque;
import java.util.Objects;
import java.util.Optional;
import java.util.Queue;
import java.util.function.Function;
import org.joml.Vector3dc;
import org.joml.Vector3i;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.destruction.Damage;
import org.ragnavoxel.destruction.DamageShape;
import org.ragnavoxel.destruction.DestructionCauses;
import org.ragnavoxel.net.Avatars;
import org.ragnavoxel.net.DamageRefusal.Why;
import org.ragnavoxel.net.DamageRequest;
import org.ragnavoxel.net.DamageRules;
import org.ragnavoxel.net.ServerDamage;
import org.ragnavoxel.net.internal.session.Channel;
import org.ragnavoxel.net.internal.session.Peer;
import org.ragnavoxel.net.internal.session.RateLimit;
import org.ragnavoxel.net.internal.session.ServerSession;
import org.ragnavoxel.net.internal.terrain.TerrainServer;
import org.ragnavoxel.net.internal.transport.Lane;
import org.ragnavoxel.physics.Blast;
import org.ragnavoxel.physics.Destruction;
import org.ragnavoxel.physics.Physics;
import org.ragnavoxel.physics.PhysicsConfig;
import org.ragnavoxel.voxel.Palette;
import org.ragnavoxel.voxel.Units;
import org.ragnavoxel.voxel.internal.bytes.ByteWriter;
import org.ragnavoxel.world.Cause;
import org.ragnavoxel.world.Edit;

/** Holds the damage that players ask for to the rules and the game's hook, and does the rest. */
final class DamageJudge implements ServerDamage {
    private static final double SAVED_SECONDS = 2;

    /** A player's damage may accelerate that player by this share of gravity, too little to fly. */
    private static final double SELF_PUSH_SHARE = 0.25;

    private record Asked(Peer peer, Damage damage, Cause cause) {}

    private record Rates(
            long epoch,
            RateLimit damages,
            RateLimit volume,
            RateLimit shards,
            RateLimit selfPush) {}

    /** What the server remembers of a player. */
    private static final class Usage {
        @Nullable Rates rates;
    }

    private final ServerSession server;
    private final TerrainServer terrain;
    private final Queue<Asked> waiting = new ArrayDeque<>();

    private DamageRules rules = DamageRules.defaults();
    private Function<DamageRequest, Optional<Damage>> hook = DamageRequest::allowed;

    /** Rises whenever the rules are set, which renews all rates. */
    private long epoch;

    DamageJudge(ServerSession server) {
        this.server = server;
        terrain = server.replicator(TerrainServer.class);
    }

    @Override
    public DamageRules rules() {
        return rules;
    }

    @Override
    public void setRules(DamageRules next) {
        server.requireOwner();
        rules = Objects.requireNonNull(next, "rules");
        epoch++;
    }

    @Override
    public void setHook(Function<DamageRequest, Optional<Damage>> next) {
        server.requireOwner();
        hook = Objects.requireNonNull(next, "hook");
    }

    void add(Peer peer, Damage damage, Cause cause) {
        terrain.inTurn(peer, () -> waiting.add(new Asked(peer, damage, cause)));
    }

    boolean hasRequestsOf(Peer peer) {
        return waiting.stream().anyMatch(asked -> asked.peer.equals(peer));
    }

    void clear() {
        waiting.clear();
    }

    /** It runs apart from the decoder, so that a fault in the physics is not blamed on a player. */
    void judgeAll(@Nullable Physics physics) {
        for (Asked asked; (asked = waiting.poll()) != null; ) {
            if (!asked.peer.isLeaving()) {
                judge(asked, physics);
            }
        }
    }

    private void judge(Asked asked, @Nullable Physics physics) {
        Damage damage = asked.damage;
        Rates own = ratesOf(asked.peer, physics);
        Optional<Why> broken = Optional.ofNullable(brokenRule(asked.peer, damage, own));
        Optional<Damage> allowed =
                broken.isEmpty() ? Optional.of(held(asked.peer, damage, own)) : Optional.empty();
        var request = new DamageRequest(asked.peer, damage, asked.cause, broken, allowed);
        Optional<Damage> verdict;
        try {
            verdict =
                    Objects.requireNonNull(hook.apply(request), "The damage hook gave null")
                            .filter(done -> terrain.allows(asked.peer, asEdit(done, asked)));
        } catch (RuntimeException failure) {
            asked.peer.dropForHook(failure);
            return;
        }
        if (verdict.isEmpty() || physics == null) {
            ByteWriter out = Wire.write(Wire.frame(Wire.Down.REFUSAL), broken.orElse(Why.DENIED));
            asked.peer.connection().send(Lane.WORLD, Channel.DESTRUCTION, Wire.write(out, damage));
        } else if (asked.cause.equals(DestructionCauses.BLAST)) {
            physics.blast(Blast.of(verdict.get().by(asked.peer.author())));
        } else {
            Destruction.of(physics).damage(verdict.get().by(asked.peer.author()));
        }
    }

    private static Edit asEdit(Damage damage, Asked asked) {
        Vector3dc at = damage.shape().centre();
        var centre =
                new Vector3i(Units.voxelAt(at.x()), Units.voxelAt(at.y()), Units.voxelAt(at.z()));
        double radius =
                (damage.shape().reachMetres() + damage.rimMetres()) * Units.VOXELS_PER_METRE + 1;
        return new Edit(
                new Edit.FillSphere(centre, radius, Palette.AIR), asked.cause, asked.peer.author());
    }

    private Rates ratesOf(Peer peer, @Nullable Physics physics) {
        Usage usage = peer.remembered(Usage.class, Usage::new);
        if (usage.rates == null || usage.rates.epoch != epoch) {
            usage.rates = newRates(physics);
        }
        return usage.rates;
    }

    private Damage held(Peer peer, Damage damage, Rates own) {
        double speed = Math.min(damage.speed(), rules.maxSpeed());
        if (server.engine()
                .resource(Avatars.class)
                .of(peer)
                .filter(avatar -> SelfPush.pushes(damage, server.engine().world(), avatar))
                .isPresent()) {
            speed = own.selfPush.takeUpTo(speed, server.now());
        }
        return damage.withStrength(Math.min(damage.strength(), rules.maxStrength()))
                .withSpeed(speed);
    }

    private @Nullable Why brokenRule(Peer peer, Damage damage, Rates own) {
        Vector3dc place = peer.position();
        if (Math.max(place.distance(damage.shape().centre()), place.distance(damage.source()))
                > rules.reachMetres()) {
            return Why.OUT_OF_REACH;
        }
        double volume = volumeOf(damage.shape(), damage.rimMetres());
        double shards = (volume - volumeOf(damage.shape(), 0)) / Math.pow(damage.shardMetres(), 3);
        if (volume > rules.maxCubicMetres() || shards > SAVED_SECONDS * rules.shardsPerSecond()) {
            return Why.TOO_LARGE;
        }
        if (terrain.isOverloadedFor(peer)) {
            return Why.OVERLOADED;
        }
        double now = server.now();
        return own.damages.take(1, now)
                        && own.volume.take(volume, now)
                        && own.shards.take(shards, now)
                ? null
                : Why.TOO_FAST;
    }

    private Rates newRates(@Nullable Physics physics) {
        double gravity = (physics == null ? PhysicsConfig.defaults() : physics.config()).gravity();
        return new Rates(
                epoch,
                limit(rules.damagesPerSecond(), rules.damagesPerSecond() > 0 ? 1 : 0),
                limit(rules.cubicMetresPerSecond(), rules.maxCubicMetres()),
                limit(rules.shardsPerSecond(), 0),
                new RateLimit(SELF_PUSH_SHARE * gravity, rules.maxSpeed()));
    }

    private static RateLimit limit(double perSecond, double leastBurst) {
        return new RateLimit(perSecond, Math.max(SAVED_SECONDS * perSecond, leastBurst));
    }

    /** Returns the volume of a shape that is grown by a rim, by Steiner's formula. */
    private static double volumeOf(DamageShape shape, double rimMetres) {
        Vector3dc half = shape.halfSize();
        double radius = shape.radiusMetres() + rimMetres;
        double faces = 8 * (half.x() * half.y() + half.y() * half.z() + half.z() * half.x());
        double edges = 2 * (half.x() + half.y() + half.z());
        return 8 * half.x() * half.y() * half.z()
                + radius * (faces + Math.PI * radius * (edges + 4 * radius / 3));
    }
}
