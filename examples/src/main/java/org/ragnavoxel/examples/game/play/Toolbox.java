package org.ragnavoxel.examples.game.play;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import org.joml.Vector3d;
import org.ragnavoxel.destruction.Damage;
import org.ragnavoxel.examples.multiplayer.Deed;
import org.ragnavoxel.examples.multiplayer.Deed.Kind;
import org.ragnavoxel.examples.multiplayer.SharedWorld;
import org.ragnavoxel.examples.village.Torch;
import org.ragnavoxel.input.InputAction;
import org.ragnavoxel.physics.Destruction;
import org.ragnavoxel.voxel.Palette;
import org.ragnavoxel.voxel.Units;
import org.ragnavoxel.voxel.primitives.Primitive;

/** Turns the controls into the choice and the use of a tool, and takes uses back. */
public final class Toolbox {
    private static final double REACH_METRES = 500;
    private static final double HEADROOM_METRES = 0.25;
    private static final double HAMMER_METRES = 0.25;
    private static final double FIRST_REPEAT_SECONDS = 0.35;

    final Choice<Tool> tool = new Choice<>(List.of(Tool.values()), Tool.DIG);
    final Charges charges;

    private final Sandbox app;
    private final Controls controls;
    private final Map<Tool, Brush> brushes = new EnumMap<>(Tool.class);
    private final List<Consumer<Deed>> listeners = new ArrayList<>();
    private final Deque<CompletableFuture<?>> stamps = new ArrayDeque<>();

    /** Newest first. Each returns whether it still had something to take back. */
    private final Deque<BooleanSupplier> undos = new ArrayDeque<>();

    private boolean stroking;
    private double wheelNotches;
    private double repeatSeconds = Double.POSITIVE_INFINITY;
    private long updateNanos;

    Toolbox(Sandbox app) {
        this.app = app;
        controls = app.controls();
        charges = new Charges(app, this::blast);
        var _ = app.engine().terrain().subscribe(terrain -> startAfresh(terrain.palette()));
    }

    public void onDeed(Consumer<Deed> listener) {
        listeners.add(listener);
    }

    /** Returns the {@link System#nanoTime} at which this frame's input was taken up. */
    public long updateNanos() {
        return updateNanos;
    }

    /** Returns the tool and the settings of each, for {@link #setChoices}. */
    List<Integer> choices() {
        return allChoices().stream().map(Choice::index).toList();
    }

    void setChoices(List<Integer> indices) {
        List<Choice<?>> all = allChoices();
        for (int i = 0; i < Math.min(all.size(), indices.size()); i++) {
            all.get(i).cycle(indices.get(i) - all.get(i).index());
        }
    }

    /** Returns the chosen tool's brush, if it is one that has any. */
    Optional<Brush> brush() {
        return Optional.ofNullable(brushes.get(tool.get()));
    }

    Optional<Aim> aim() {
        var ahead = app.camera().forward();
        double reach = app.streamer().isReplica() ? SharedWorld.GUEST_REACH_METRES : REACH_METRES;
        return Aim.at(app.world(), app.camera().position(), ahead, reach);
    }

    /** Returns what a click would change. */
    Optional<Shape.Placed> preview(Aim aim) {
        return tool.get() == Tool.AXE
                ? Axe.cutAt(app.streamer(), aim)
                : brush().map(brush -> brush.at(aim));
    }

    void update(double seconds) {
        updateNanos = System.nanoTime();
        while (!stamps.isEmpty() && stamps.getFirst().isDone()) {
            // This throws the cause of a stamp that has failed on a worker.
            stamps.remove().join();
        }
        choose();
        if (controls.undo.pressed()) {
            undo();
        }
        repeatSeconds -= seconds;
        if (controls.use.pressed() || controls.useOther.pressed()) {
            stroking = false;
            repeatSeconds = FIRST_REPEAT_SECONDS;
            use(controls.use.pressed() ? tool.get() : otherHand());
        } else if (!controls.use.held()) {
            repeatSeconds = Double.POSITIVE_INFINITY;
        } else if (repeatSeconds <= 0 && brush().isPresent()) {
            boolean fine = tool.get() == Tool.PAINT && brush().get().widthMetres.get() <= 4;
            repeatSeconds = fine ? 0.05 : 0.2;
            use(tool.get());
        }
    }

    /** Nothing outlasts the terrain that it was meant for. */
    private void startAfresh(Palette palette) {
        brushes.put(Tool.DIG, Brush.forDigging());
        brushes.put(Tool.BUILD, Brush.forBuilding(palette));
        brushes.put(Tool.PAINT, Brush.forPainting(palette));
        tool.choose(Tool.DIG);
        charges.clear();
        stamps.clear();
        undos.clear();
    }

    private List<Choice<?>> allChoices() {
        List<Choice<?>> all = new ArrayList<>(List.of(tool, charges.radiusMetres));
        brushes.values()
                .forEach(
                        brush ->
                                all.addAll(
                                        List.of(brush.shape, brush.widthMetres, brush.material)));
        return all;
    }

    private Tool otherHand() {
        return tool.get() == Tool.DIG ? Tool.BUILD : Tool.DIG;
    }

    private void choose() {
        Tool before = tool.get();
        for (Tool each : tool.options) {
            if (controls.slotOf(each).pressed()) {
                tool.choose(each);
            }
        }
        tool.cycle(presses(controls.nextTool) - presses(controls.previousTool));
        // In flight the wheel sets the speed.
        if (!app.player().flies()) {
            // A touchpad scrolls by fractions of a notch.
            wheelNotches -= app.input().scroll();
            tool.cycle((int) wheelNotches);
            wheelNotches %= 1;
        }
        int larger = presses(controls.larger) - presses(controls.smaller);
        int shapes = presses(controls.shape);
        int materials = presses(controls.material);
        Brush brush = brushes.get(tool.get());
        if (brush != null) {
            brush.widthMetres.slide(larger);
            brush.shape.cycle(shapes);
            brush.material.cycle(controls.fast.held() ? -materials : materials);
        } else if (tool.get() == Tool.CHARGE) {
            charges.radiusMetres.slide(larger);
        }
        if (tool.get() != before || larger != 0 || shapes + materials > 0) {
            tell(Deed.at(Kind.CHOSEN, app.camera().position(), 0, 0));
        }
    }

    private static int presses(InputAction action) {
        return action.pressed() ? 1 : 0;
    }

    private void use(Tool used) {
        switch (used) {
            case DIG -> aim().ifPresent(aim -> stroke(used, Kind.DUG, aim));
            case BUILD -> aim().ifPresent(aim -> stroke(used, Kind.BUILT, aim));
            case PAINT -> aim().ifPresent(aim -> stroke(used, Kind.PAINTED, aim));
            case AXE -> aim().ifPresent(this::chop);
            case HAMMER -> aim().ifPresent(this::strike);
            case TORCH -> aim().filter(aim -> !aim.loose()).ifPresent(this::placeTorch);
            case CHARGE -> tell(charges.toss());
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
                (id == Palette.AIR ? aim.material() : app.streamer().palette().material(id))
                        .colour();
        tell(Deed.at(kind, aim.point(), width, colour));
    }

    private void chop(Aim aim) {
        Optional<Shape.Placed> cut = Axe.cutAt(app.streamer(), aim);
        if (cut.isPresent()) {
            stamp(cut.get().of(Palette.AIR));
            var away = new Vector3d(0, 0, -1).rotateY(app.camera().yaw());
            tell(Deed.along(Kind.CHOPPED, cut.get().centre(), away));
        } else if (aim.loose()) {
            checkpoint();
            app.physics().carve(aim.point(), 0.6);
            tell(Deed.at(Kind.CHOPPED, aim.point(), 1, 0));
        }
    }

    private void strike(Aim aim) {
        checkpoint();
        Damage blow = Damage.sphere(aim.point(), HAMMER_METRES, Damage.HAMMER).from(aim.out(0.1));
        Destruction.of(app.physics()).damage(blow.withRimMetres(HAMMER_METRES));
        tell(Deed.at(Kind.STRUCK, aim.out(0.05), 2 * HAMMER_METRES, aim.material().colour()));
    }

    private void placeTorch(Aim aim) {
        Vector3d hold = aim.out(-0.5 / Units.VOXELS_PER_METRE);
        tell(Deed.along(Kind.LIT, hold, aim.normal()));
        undos.push(
                () -> {
                    tell(Deed.at(Kind.PUT_OUT, hold, 0, 0));
                    return !Torch.isDugAway(app.world(), hold);
                });
    }

    private void blast(Aim aim, double radiusMetres) {
        checkpoint();
        app.physics().blast(aim.point(), radiusMetres);
        tell(Deed.at(Kind.BLASTED, aim.out(0.3), 2 * radiusMetres, aim.material().colour()));
    }

    /** All that is stamped while the button stays down is one step to undo. */
    private void stamp(Primitive shape) {
        if (!stroking) {
            checkpoint();
            stroking = true;
        }
        stamps.add(app.streamer().stamp(shape));
    }

    private void checkpoint() {
        app.streamer().checkpoint();
        undos.push(app.streamer()::undo);
    }

    private void undo() {
        stroking = false;
        while (!undos.isEmpty()) {
            if (undos.pop().getAsBoolean()) {
                tell(Deed.at(Kind.UNDONE, app.camera().position(), 0, 0));
                return;
            }
        }
    }

    private void tell(Deed deed) {
        listeners.forEach(listener -> listener.accept(deed));
    }
}
