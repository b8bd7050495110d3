package org.ragnavoxel.destruction.internal;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.destruction.Damage;
import org.ragnavoxel.destruction.DamageShape;
import org.ragnavoxel.destruction.DestructionCauses;
import org.ragnavoxel.destruction.internal.fracture.Strike;
import org.ragnavoxel.physics.internal.body.Body;
import org.ragnavoxel.physics.internal.body.Impact;
import org.ragnavoxel.physics.internal.body.Simulation;
import org.ragnavoxel.physics.internal.ground.AttachedTerrain;
import org.ragnavoxel.physics.internal.shape.VoxelShape;
import org.ragnavoxel.voxel.Strength;
import org.ragnavoxel.voxel.Strength.Breakage;
import org.ragnavoxel.world.Author;

/**
 * Turns hard collisions into damage. A body that has the energy to go through a wall waits until
 * the hole is there, and goes on with what is left. Otherwise both sides crack around the contact.
 */
final class ImpactBreaker {
    private static final int LOOKED_AT_A_STEP = 48;
    private static final int BROKEN_A_STEP = 8;

    /** Past this much damage that waits for workers, collisions wait too. */
    private static final int MOST_BACKLOG = 32;

    /** The hardest of those are kept. */
    private static final int MOST_WAITING = 256;

    private static final int MOST_STEPS_HELD = 60;

    /** The collider of a hole is narrower than its voxels. */
    private static final double CLEARANCE_METRES = 0.08;

    private static final Comparator<Collision> HARDEST_FIRST =
            Comparator.<Collision>comparingDouble(each -> -each.joules)
                    .thenComparingDouble(each -> each.impact.point().x())
                    .thenComparingDouble(each -> each.impact.point().z());

    private record Collision(
            ImpactSide one, ImpactSide other, Impact impact, double joules, long step) {}

    private record Hold(Body body, BooleanSupplier isOpen, long since) {}

    /** Whether collisions break the terrain, and not only pieces and objects. */
    boolean breaksTerrain;

    private final Simulation simulation;
    private final LoosePieces pieces;
    private final PieceSplitter splitter;
    private final Consumer<StrikeDamage> onTerrain;
    private final List<Collision> waiting = new ArrayList<>();
    private final List<Hold> holds = new ArrayList<>();
    private final Set<Body> sentOn = new HashSet<>();
    private double stepSeconds;
    private long steps;

    ImpactBreaker(
            Simulation simulation,
            LoosePieces pieces,
            PieceSplitter splitter,
            Consumer<StrikeDamage> onTerrain) {
        this.simulation = simulation;
        this.pieces = pieces;
        this.splitter = splitter;
        this.onTerrain = onTerrain;
    }

    /** Notes a collision, while the bodies are as they were before it; null is the terrain. */
    void note(Body body, @Nullable Body other, Impact impact) {
        if (impact.speed() < ImpactRules.LEAST_SPEED
                || (other != null && ImpactRules.isSpent(body) && ImpactRules.isSpent(other))) {
            return;
        }
        double give = inverseMass(body) + inverseMass(other);
        double impulse = Math.min(impact.impulse(), impact.speed() / give);
        double joules = give == 0 ? 0 : impulse * impact.speed() / 2;
        if (joules >= ImpactRules.LEAST_JOULES) {
            var one = new ImpactSide(body, impact.normal());
            var two = new ImpactSide(other, impact.normal().negate(new Vector3d()));
            waiting.add(new Collision(one, two, impact, joules, steps));
        }
    }

    /** Forgets the collisions that an undo has overtaken. */
    void clear() {
        waiting.clear();
    }

    /**
     * Breaks what the hardest collisions break, and holds bodies until their holes are there.
     *
     * @param backlog how much damage waits for the terrain's workers
     */
    void step(double seconds, int backlog) {
        waiting.sort(HARDEST_FIRST);
        if (waiting.size() > MOST_WAITING) {
            waiting.subList(MOST_WAITING, waiting.size()).clear();
        }
        int room = Math.min(BROKEN_A_STEP, MOST_BACKLOG - backlog - splitter.backlog());
        for (int looked = 0;
                looked < LOOKED_AT_A_STEP && room > 0 && !waiting.isEmpty();
                looked++) {
            room -= follow(waiting.removeFirst()) ? 1 : 0;
        }
        sentOn.clear();
        holds.removeIf(this::release);
        stepSeconds = seconds;
        steps++;
    }

    private boolean release(Hold hold) {
        if (hold.body.closed || steps - hold.since > MOST_STEPS_HELD) {
            return true;
        }
        if (!hold.isOpen.getAsBoolean()) {
            hold.body.holdThisStep();
            return false;
        }
        if (simulation.terrain != null) {
            hold.body.needGround(simulation.terrain.voxels.version());
        }
        return true;
    }

    /** Returns whether it has broken anything. */
    private boolean follow(Collision collision) {
        ImpactSide one = collision.one;
        ImpactSide other = collision.other;
        if (sentOn.contains(one.body) || sentOn.contains(other.body)) {
            return false;
        }
        probe(one, other, collision);
        probe(other, one, collision);
        Author author = authorOf(one, authorOf(other, Author.GAME));
        ImpactSide wall = one.radius() > other.radius() ? one : other;
        ImpactSide striker = wall.equals(one) ? other : one;
        double spent = punch(collision, wall, striker, author);
        if (spent > 0) {
            crack(collision, striker, spent, author);
            return true;
        }
        // What is held in place cannot make way, however small it is.
        if (!striker.isFree() && punch(collision, striker, wall, author) > 0) {
            return true;
        }
        if (isTree(one) || isTree(other)) {
            return false;
        }
        boolean first = crack(collision, one, collision.joules / 2, author);
        return crack(collision, other, collision.joules / 2, author) || first;
    }

    private void probe(ImpactSide side, ImpactSide opposite, Collision collision) {
        AttachedTerrain terrain = breaksTerrain ? simulation.terrain : null;
        if (side.body != null && !side.body.closed && side.body.entity != null) {
            Piece piece = pieces.find(side.body.entity);
            side.piece =
                    piece != null
                                    && piece.hits.size() < 2
                                    && ImpactRules.mayBreak(piece)
                                    && (piece.host != null || !splitter.budget.isSpent())
                            ? piece
                            : null;
        }
        double plug = Math.min(opposite.radius(), ImpactRules.WIDEST_PLUG_METRES);
        double travel = Math.min(2, stepSeconds * Math.abs(side.velocity.dot(side.inwards)));
        side.probe(terrain, collision.impact.point(), travel, plug, collision.joules);
    }

    /** Returns the energy that the hole has taken, or 0 if the wall holds. */
    private double punch(Collision collision, ImpactSide wall, ImpactSide striker, Author author) {
        Strength strength = wall.strength;
        if (strength == null || striker.body == null || Double.isInfinite(wall.wallJoules)) {
            return 0;
        }
        double wanted = Math.min(striker.radius(), ImpactRules.WIDEST_HOLE_METRES);
        double filled = wall.filledShare(wanted);
        double radius =
                Math.min(
                        wanted, Math.sqrt(collision.joules / (Math.PI * filled * wall.wallJoules)));
        double area = filled * Math.PI * radius * radius;
        double speed = collision.impact.speed();
        double kg = 2 * collision.joules / (speed * speed);
        double keeps = Math.sqrt(Math.max(0, 1 - area * wall.wallJoules / collision.joules));
        // Shards have to be pushed out of the way, but not what is ground to nothing.
        boolean destroys =
                switch (strength.breakage()) {
                    case CHUNKS, SPLINTERS -> false;
                    case SHATTERS -> wall.radius() > radius;
                    default -> true;
                };
        keeps *= destroys ? 1 : kg / (kg + area * wall.wallKg / 2);

        Vector3d path = striker.velocity.sub(wall.velocity, new Vector3d());
        if (!(path.dot(wall.inwards) > path.length() / 2)) {
            path.set(wall.inwards);
        }
        path.div(path.dot(wall.inwards));
        var entry = new Vector3d(wall.surface);
        if (radius == striker.radius()) {
            double depth = entry.sub(striker.centreOfMass).dot(wall.inwards);
            striker.centreOfMass.fma(depth, path, entry);
        }
        double width = radius * path.length() + CLEARANCE_METRES;
        double shard = Math.clamp(radius / 2, 0.2, 0.6);
        DamageShape shape =
                DamageShape.capsule(
                        entry,
                        entry.fma(wall.wallMetres, path, new Vector3d()),
                        destroys ? width : 0);
        double rim = Math.min(4, destroys ? Math.max(0.12, radius / 3) : width);
        var damage =
                new Damage(
                        shape,
                        entry.fma(-radius, wall.inwards, new Vector3d()),
                        wall.wallToughness,
                        rim,
                        shard,
                        Math.min(0.15 * speed, 4),
                        author);
        Vector3d drift = path.mul(speed * keeps * (destroys ? 0.3 : 1));
        StrikeDamage made =
                strike(wall, damage, speed, drift, destroys ? 0 : rim, wall.thickMetres());
        if (collision.step == steps) {
            Piece struck = wall.piece;
            BooleanSupplier isOpen =
                    struck == null
                            ? () -> !made.needsSearch()
                            : () -> !struck.busy && struck.hits.isEmpty();
            double impulse = kg * speed * (1 - keeps);
            sendOn(striker, impulse, collision.impact.point(), isOpen);
            sendOn(wall, impulse, collision.impact.point(), isOpen);
        }
        return area * wall.wallJoules;
    }

    /** Takes back the bounce of a side, gives it a lesser impulse, and has it wait for the hole. */
    private void sendOn(ImpactSide side, double impulse, Vector3dc point, BooleanSupplier isOpen) {
        Body body = side.body;
        if (body != null && side.isFree() && !body.closed) {
            body.setVelocity(side.velocity);
            body.setSpin(side.spin);
            body.push(
                    side.inwards.mul(impulse, new Vector3d()),
                    point.sub(side.centreOfMass, new Vector3d()).add(body.centreOfMass()));
            sentOn.add(body);
            holds.add(new Hold(body, isOpen, steps));
        }
    }

    /** Returns whether a side cracks under some energy. */
    private boolean crack(Collision collision, ImpactSide side, double joules, Author author) {
        Strength strength = side.strength;
        if (strength == null) {
            return false;
        }
        double speed = collision.impact.speed();
        Piece piece = side.piece;
        double metres =
                piece == null
                        ? ImpactRules.dentMetres(strength, side.density, speed, joules)
                        : ImpactRules.burstMetres(
                                strength,
                                side.density,
                                speed,
                                joules,
                                piece.shape.cubicMetres() * Math.pow(piece.scale, 3),
                                2 * piece.scale * piece.shape.half().length());
        if (metres == 0) {
            return false;
        }
        boolean tears = strength.breakage() == Breakage.TEARS;
        var damage =
                new Damage(
                        DamageShape.sphere(side.surface, tears ? metres : 0),
                        side.surface,
                        // Whatever else is built into a piece goes with what bears the blow.
                        piece == null
                                ? strength.toughness()
                                : Math.max(
                                        strength.toughness(),
                                        Math.min(10 * strength.toughness(), Damage.EXPLOSIVE)),
                        metres,
                        Math.clamp(metres / 3.5, 0.2, 1),
                        Math.min(0.2 * speed, 5),
                        author);
        strike(side, damage, speed, new Vector3d(), 0, null);
        return true;
    }

    private StrikeDamage strike(
            ImpactSide side,
            Damage damage,
            double speed,
            Vector3dc drift,
            double clearMetres,
            @Nullable Vector3dc thickMetres) {
        Strength struck = Objects.requireNonNull(side.strength);
        boolean sparesSoil = side.piece == null && struck.breakage() != Breakage.CRUMBLES;
        var contact = new Vector3d(side.surface);
        var impact =
                new Strike.Collision(contact, speed, drift, clearMetres, sparesSoil, thickMetres);
        var strike = new Strike(damage, impact, null);
        Piece piece = side.piece;
        double margin =
                piece != null
                        ? 0
                        : strike.marginFor(Objects.requireNonNull(simulation.terrain).materials);
        var made = new StrikeDamage(strike, DestructionCauses.IMPACT, margin);
        if (piece == null) {
            onTerrain.accept(made);
        } else {
            splitter.strike(piece, made, piece.placedAt(side.pose));
        }
        return made;
    }

    private Author authorOf(ImpactSide side, Author otherwise) {
        Body body = side.body;
        Piece piece =
                body == null || body.closed || body.entity == null
                        ? null
                        : pieces.find(body.entity);
        return piece == null || piece.host != null ? otherwise : piece.author;
    }

    private static boolean isTree(ImpactSide side) {
        return side.body != null
                && side.body.shape instanceof VoxelShape voxels
                && ImpactRules.isTree(voxels);
    }

    private static double inverseMass(@Nullable Body body) {
        return body == null || body.kinematic ? 0 : 1 / body.mass();
    }
}
