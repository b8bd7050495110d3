package org.ragnavoxel.examples.game.play;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import org.ragnavoxel.app.Application;
import org.ragnavoxel.destruction.Damage;
import org.ragnavoxel.ecs.Entity;
import org.ragnavoxel.examples.game.play.Deed.Kind;
import org.ragnavoxel.input.Input;
import org.ragnavoxel.input.Key;
import org.ragnavoxel.input.MouseButton;
import org.ragnavoxel.physics.Destruction;
import org.ragnavoxel.streaming.ChunkStreamer;
import org.ragnavoxel.voxel.Palette;
import org.ragnavoxel.voxel.primitives.Primitive;

/** Turns keys and clicks into the choice and the use of a tool, and takes uses back. */
public final class Toolbox {
    private static final double REACH_METRES = 500;
    private static final double HEADROOM_METRES = 0.25;
    private static final double HAMMER_METRES = 0.25;
    private static final double FIRST_REPEAT_SECONDS = 0.35;

    final Choice<Tool> tool = new Choice<>(List.of(Tool.values()), Tool.DIG);
    final Charges charges;
    final Torches torches;

    private final Application app;
    private final Input input;
    private final Axe axe;
    private final ChunkStreamer streamer;
    private final Map<Tool, Brush> brushes;
    private final List<Consumer<Deed>> listeners = new ArrayList<>();
    private final Deque<CompletableFuture<?>> stamps = new ArrayDeque<>();

    /** Newest first. Each returns whether it still had something to take back. */
    private final Deque<BooleanSupplier> undos = new ArrayDeque<>();

    private boolean stroking;
    private double wheelNotches;
    private double repeatSeconds = Double.POSITIVE_INFINITY;
    private long updateNanos;

    Toolbox(Application app) {
        this.app = app;
        streamer = app.streamer();
        input = app.input();
        brushes =
                Map.of(
                        Tool.DIG, Brush.forDigging(),
                        Tool.BUILD, Brush.forBuilding(streamer.palette()),
                        Tool.PAINT, Brush.forPainting(streamer.palette()));
        charges = new Charges(app, this::blast);
        axe = new Axe(app);
        torches = new Torches(app);
    }

    public void onDeed(Consumer<Deed> listener) {
        listeners.add(listener);
    }

    /** Returns the {@link System#nanoTime} at which this frame's input was taken up. */
    public long updateNanos() {
        return updateNanos;
    }

    /** Returns the chosen tool's brush, if it is one that has any. */
    Optional<Brush> brush() {
        return Optional.ofNullable(brushes.get(tool.get()));
    }

    Optional<Aim> aim() {
        var ahead = app.camera().forward();
        return Aim.at(app.world(), app.camera().position(), ahead, REACH_METRES);
    }

    /** Returns what a click would change. */
    Optional<Shape.Placed> preview(Aim aim) {
        return tool.get() == Tool.AXE
                ? Axe.cutAt(streamer, aim)
                : brush().map(brush -> brush.at(aim));
    }

    void update(double seconds) {
        updateNanos = System.nanoTime();
        while (!stamps.isEmpty() && stamps.getFirst().isDone()) {
            // This throws the cause of a stamp that has failed on a worker.
            stamps.remove().join();
        }
        choose();
        if (input.pressed(Key.Z)) {
            undo();
        }
        repeatSeconds -= seconds;
        if (input.pressed(MouseButton.LEFT) || input.pressed(MouseButton.RIGHT)) {
            stroking = false;
            repeatSeconds = FIRST_REPEAT_SECONDS;
            use(input.pressed(MouseButton.LEFT) ? tool.get() : otherHand());
        } else if (!input.held(MouseButton.LEFT)) {
            repeatSeconds = Double.POSITIVE_INFINITY;
        } else if (repeatSeconds <= 0 && brush().isPresent()) {
            repeatSeconds = tool.get() == Tool.PAINT ? 0.05 : 0.2;
            use(tool.get());
        }
    }

    private Tool otherHand() {
        return tool.get() == Tool.DIG ? Tool.BUILD : Tool.DIG;
    }

    private void choose() {
        Tool before = tool.get();
        for (int i = 0; i < tool.options.size(); i++) {
            if (input.pressed(tool.options.get(i).key())) {
                tool.choose(tool.options.get(i));
            }
        }
        // In flight the wheel sets the speed.
        if (!app.world().resource(Player.class).flies()) {
            // A touchpad scrolls by fractions of a notch.
            wheelNotches -= input.scroll();
            tool.cycle((int) wheelNotches);
            wheelNotches %= 1;
        }
        int larger = presses(Key.E) - presses(Key.Q);
        Brush brush = brushes.get(tool.get());
        if (brush != null) {
            brush.widthMetres.slide(larger);
            brush.shape.cycle(presses(Key.R));
            boolean back = input.held(Key.LEFT_SHIFT) || input.held(Key.RIGHT_SHIFT);
            brush.material.cycle(back ? -presses(Key.TAB) : presses(Key.TAB));
        } else if (tool.get() == Tool.CHARGE) {
            charges.radiusMetres.slide(larger);
        }
        if (tool.get() != before || larger != 0 || presses(Key.R) + presses(Key.TAB) > 0) {
            tell(new Deed(Kind.CHOSEN, app.camera().position(), 0, 0));
        }
    }

    private int presses(Key key) {
        return input.pressed(key) ? 1 : 0;
    }

    private void use(Tool used) {
        switch (used) {
            case DIG -> aim().ifPresent(aim -> stroke(used, Kind.DUG, aim));
            case BUILD -> aim().ifPresent(aim -> stroke(used, Kind.BUILT, aim));
            case PAINT -> aim().ifPresent(aim -> stroke(used, Kind.PAINTED, aim));
            case AXE -> aim().ifPresent(this::chop);
            case HAMMER -> aim().ifPresent(this::strike);
            case TORCH -> aim().filter(aim -> !aim.loose()).ifPresent(this::placeTorch);
            case CHARGE -> {
                charges.toss();
                tell(new Deed(Kind.THROWN, app.camera().position(), 0, 0));
            }
        }
    }

    private void stroke(Tool used, Kind kind, Aim aim) {
        Brush brush = Objects.requireNonNull(brushes.get(used));
        double width = brush.widthMetres.get();
        if (aim.loose() && used == Tool.DIG) {
            checkpoint();
            app.physics().carve(aim.point(), width / 2);
        } else if (aim.loose()
                || (used == Tool.BUILD
                        && brush.at(aim).comesWithin(HEADROOM_METRES, app.camera().position()))) {
            return;
        } else {
            stamp(brush.stroke(aim));
        }
        int id = brush.material.get();
        int colour =
                (id == Palette.AIR ? aim.material() : streamer.palette().material(id)).colour();
        tell(new Deed(kind, aim.point(), width, colour));
    }

    private void chop(Aim aim) {
        Optional<Shape.Placed> cut = Axe.cutAt(streamer, aim);
        if (cut.isPresent()) {
            stamp(cut.get().of(Palette.AIR));
            axe.fell(cut.get(), app.camera().yaw());
        } else if (aim.loose()) {
            checkpoint();
            app.physics().carve(aim.point(), 0.6);
        } else {
            return;
        }
        tell(new Deed(Kind.CHOPPED, aim.point(), 1, aim.material().colour()));
    }

    private void strike(Aim aim) {
        checkpoint();
        Damage blow = Damage.sphere(aim.point(), HAMMER_METRES, Damage.HAMMER).from(aim.out(0.1));
        Destruction.of(app.physics()).damage(blow.withRimMetres(HAMMER_METRES));
        tell(new Deed(Kind.STRUCK, aim.out(0.05), 2 * HAMMER_METRES, aim.material().colour()));
    }

    private void placeTorch(Aim aim) {
        Entity torch = torches.place(aim);
        undos.push(() -> torches.remove(torch));
        tell(new Deed(Kind.LIT, aim.point(), 0, 0));
    }

    private void blast(Aim aim, double radiusMetres) {
        checkpoint();
        app.physics().blast(aim.point(), radiusMetres);
        tell(new Deed(Kind.BLASTED, aim.out(0.3), 2 * radiusMetres, aim.material().colour()));
    }

    /** All that is stamped while the button stays down is one step to undo. */
    private void stamp(Primitive shape) {
        if (!stroking) {
            checkpoint();
            stroking = true;
        }
        stamps.add(streamer.stamp(shape));
    }

    private void checkpoint() {
        streamer.checkpoint();
        undos.push(streamer::undo);
    }

    private void undo() {
        stroking = false;
        while (!undos.isEmpty()) {
            if (undos.pop().getAsBoolean()) {
                tell(new Deed(Kind.UNDONE, app.camera().position(), 0, 0));
                return;
            }
        }
    }

    private void tell(Deed deed) {
        listeners.forEach(listener -> listener.accept(deed));
    }
}
