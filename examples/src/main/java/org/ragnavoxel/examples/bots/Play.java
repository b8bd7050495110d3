package org.ragnavoxel.examples.bots;

import java.net.InetSocketAddress;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.net.Disconnect;
import org.ragnavoxel.physics.ColliderCache;

/** How far one run has come, which all bots go by. Any thread may call it. */
final class Play {
    /** The first bots join one after another, this far apart. */
    private static final double SECONDS_A_JOIN = 0.02;

    private static final long COLLIDER_BYTES_A_BOT = 10 << 20;

    final Scenario scenario;
    final ColliderCache colliders;
    final Tally tally = new Tally();

    private final Options options;
    private volatile @Nullable InetSocketAddress server;
    private volatile long openedNanos;
    private volatile long begunNanos;
    private volatile boolean begun;
    private volatile boolean over;
    private volatile boolean closed;

    Play(Options options) {
        this.options = options;
        scenario = new Scenario(options.players, options.seed, options.pace);
        colliders = new ColliderCache(COLLIDER_BYTES_A_BOT * options.players);
    }

    /** Lets the first bots join. */
    void open(InetSocketAddress address) {
        openedNanos = System.nanoTime();
        server = address;
    }

    /** Starts the clock, and with it the digging. */
    void begin() {
        begunNanos = System.nanoTime();
        begun = true;
    }

    /** Has the bots stand still. */
    void end() {
        over = true;
    }

    /** Notes that connections are expected to end from now on. */
    void close() {
        closed = true;
    }

    InetSocketAddress server() {
        return Objects.requireNonNull(server);
    }

    boolean hasBegun() {
        return begun;
    }

    boolean isOver() {
        return over;
    }

    /** Returns the time since it has begun, or 0. */
    double seconds() {
        return begun ? (System.nanoTime() - begunNanos) * 1e-9 : 0;
    }

    boolean mayJoin(int bot) {
        return scenario.joinsLate(bot)
                ? seconds() >= options.warmUpSeconds() + scenario.joinShare(bot) * options.seconds
                : server != null
                        && (System.nanoTime() - openedNanos) * 1e-9 >= bot * SECONDS_A_JOIN;
    }

    /** Returns whether a bot walks on without a stop. */
    boolean isRestless(int bot) {
        return options.pace.staySeconds == 0 || walksOnly(bot);
    }

    boolean walksOnly(int bot) {
        return options.walk || scenario.isLoneWalker(bot);
    }

    void disconnected(Disconnect why) {
        if (!closed) {
            tally.disconnected(why);
        }
    }
}
