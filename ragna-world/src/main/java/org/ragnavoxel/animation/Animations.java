package org.ragnavoxel.animation;

import java.util.ArrayDeque;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.ecs.ChunkView;
import org.ragnavoxel.ecs.DoubleColumn;
import org.ragnavoxel.ecs.Entity;
import org.ragnavoxel.ecs.Field;
import org.ragnavoxel.ecs.FloatColumn;
import org.ragnavoxel.ecs.ObjectColumn;
import org.ragnavoxel.ecs.Query;
import org.ragnavoxel.ecs.Subscription;
import org.ragnavoxel.ecs.World;
import org.ragnavoxel.ecs.data.ComponentRegistry;
import org.ragnavoxel.events.internal.Listeners;
import org.ragnavoxel.objects.LocalTransform;
import org.ragnavoxel.objects.ObjectComponents;

/**
 * Plays the clips of a world's figures, and tells of their events. It is a resource of every
 * engine, which steps it before the game's own fixed step. It belongs to the world's thread.
 */
public final class Animations {
    /** Hears of an event once all figures are posed, and may change the world in any way. */
    @FunctionalInterface
    public interface EventListener {
        /** Takes the figure, the clip that has passed the event, and the event's name. */
        void onEvent(Entity figure, ActiveClip clip, String event);
    }

    /** Hears of the end of a clip that does not loop, as an {@link EventListener} does. */
    @FunctionalInterface
    public interface FinishListener {
        /** Takes the figure and the clip. */
        void onFinish(Entity figure, ActiveClip clip);
    }

    /** What a scale of 0 becomes, since a transform needs one above that. */
    private static final float LEAST_SCALE = 1e-4f;

    private static final Field<DoubleColumn> X = Field.ofDouble(LocalTransform.class, "x");
    private static final Field<DoubleColumn> Y = Field.ofDouble(LocalTransform.class, "y");
    private static final Field<DoubleColumn> Z = Field.ofDouble(LocalTransform.class, "z");
    private static final Field<FloatColumn> QX = Field.ofFloat(LocalTransform.class, "qx");
    private static final Field<FloatColumn> QY = Field.ofFloat(LocalTransform.class, "qy");
    private static final Field<FloatColumn> QZ = Field.ofFloat(LocalTransform.class, "qz");
    private static final Field<FloatColumn> QW = Field.ofFloat(LocalTransform.class, "qw");
    private static final Field<FloatColumn> SCALE = Field.ofFloat(LocalTransform.class, "scale");

    private final World world;
    private final Query<?> players;
    private final Query<?> bones;
    private final Consumer<ChunkView> advance = this::advance;
    private final Consumer<ChunkView> pose = this::pose;
    private final PoseMixer mixer = new PoseMixer();
    private final Pending pending = new Pending();
    private long step;
    private double elapsed;

    /**
     * Makes one for a world that has no engine, and registers {@link AnimationPlayer} and {@link
     * Bone} there as passive. A world may have only one.
     */
    public Animations(World world) {
        this.world = world;
        register(ComponentRegistry.of(world));
        players = world.query(AnimationPlayer.class);
        bones = world.query(LocalTransform.class).with(Bone.class);
        var _ = world.onRemove(Bone.class, (_, bone) -> rebind(bone.player));
    }

    /** Has a listener hear of each event that a clip passes, unless that clip is fading out. */
    public Subscription onEvent(EventListener listener) {
        return pending.ofEvents.add(listener);
    }

    /** Has a listener hear when a clip that plays once has reached its end. */
    public Subscription onFinish(FinishListener listener) {
        return pending.ofEnds.add(listener);
    }

    /**
     * Advances all clips, sets the bones' {@link LocalTransform}s, and then tells the listeners. An
     * engine calls this itself.
     */
    public void step(double seconds) {
        elapsed = ActiveClip.requireSeconds(seconds);
        step++;
        players.forEachChunk(advance);
        bones.forEachChunk(pose);
        pending.tell();
    }

    private static void register(ComponentRegistry registry) {
        ObjectComponents.register(registry);
        registry.codec(
                AnimationTrack.class,
                AnimationTrack.Data.class,
                AnimationTrack::data,
                AnimationTrack::of);
        registry.sharedCodec(
                AnimationClip.class,
                AnimationClip.Data.class,
                AnimationClip::data,
                AnimationClip::new);
        registry.sharedCodec(Rig.class, Rig.Data.class, Rig::data, Rig::new);
        registry.register("ragna:animation_player", AnimationPlayer.class).passive();
        registry.register("ragna:bone", Bone.class).passive();
    }

    private void advance(ChunkView chunk) {
        ObjectColumn<AnimationPlayer> column = chunk.column(AnimationPlayer.class);
        for (int row = 0; row < chunk.count(); row++) {
            AnimationPlayer player = column.get(row);
            if (player.owner == null || player.owner.bits() != chunk.entity(row).bits()) {
                bind(player, chunk.entity(row));
            }
            player.advancedStep = step;
            if (!player.clips.isEmpty()) {
                advance(player);
                mixer.mix(player.rig().rest, player.clips, Objects.requireNonNull(player.pose));
                player.posedStep = step;
            }
        }
    }

    private void advance(AnimationPlayer player) {
        pending.figure = Objects.requireNonNull(player.owner);
        for (int i = 0; i < player.clips.size(); i++) {
            ActiveClip clip = player.clips.get(i);
            if (clip.bound == null) {
                clip.bound = player.rig().find(clip.name());
            }
            // A save may name a clip that a later version of the rig lacks.
            if (clip.bound != null) {
                clip.advance(clip.bound.clip(), elapsed, pending);
            }
            if (clip.bound == null || clip.isOver()) {
                player.clips.remove(i--);
            }
        }
    }

    /** Has a figure look for its bones again, so that those below a lost one leave it too. */
    private static void rebind(@Nullable AnimationPlayer player) {
        if (player != null) {
            player.owner = null;
        }
    }

    private void bind(AnimationPlayer player, Entity figure) {
        if (player.owner != null && player.advancedStep == step) {
            throw new IllegalStateException(
                    "%s and %s share one AnimationPlayer; make each with Rig.spawn"
                            .formatted(player.owner, figure));
        }
        Rig rig = player.rig();
        player.owner = figure;
        player.pose = new float[rig.rest.length];
        Bone.entitiesOf(world, figure)
                .forEach(
                        (name, entity) -> {
                            Bone bone = world.get(entity, Bone.class);
                            bone.index = rig.indexOf(name);
                            boolean moved = bone.index >= 0 && rig.animated[bone.index];
                            bone.player = player;
                            bone.pose = moved ? player.pose : null;
                        });
    }

    @SuppressWarnings("ReferenceEquality") // The array itself tells one binding from the next.
    private void pose(ChunkView chunk) {
        ObjectColumn<Bone> column = chunk.column(Bone.class);
        DoubleColumn x = chunk.column(X);
        DoubleColumn y = chunk.column(Y);
        DoubleColumn z = chunk.column(Z);
        FloatColumn qx = chunk.column(QX);
        FloatColumn qy = chunk.column(QY);
        FloatColumn qz = chunk.column(QZ);
        FloatColumn qw = chunk.column(QW);
        FloatColumn scale = chunk.column(SCALE);
        for (int row = 0, rows = chunk.count(); row < rows; row++) {
            Bone bone = column.get(row);
            AnimationPlayer player = bone.player;
            // A bone that has left the figure has an old array, and one that no clip moves has
            // none.
            if (player != null && player.posedStep == step && bone.pose == player.pose) {
                float[] values = Objects.requireNonNull(bone.pose);
                int at = PoseMixer.FLOATS * bone.index;
                x.set(row, values[at]);
                y.set(row, values[at + 1]);
                z.set(row, values[at + 2]);
                qx.set(row, values[at + 3]);
                qy.set(row, values[at + 4]);
                qz.set(row, values[at + 5]);
                qw.set(row, values[at + 6]);
                scale.set(row, Math.max(values[at + 7], LEAST_SCALE));
            }
        }
    }

    /** Keeps what a step has passed until the iteration is over, and allocates nothing for it. */
    private final class Pending implements ActiveClip.Passing {
        private static final Object END = new Object();

        final Listeners<EventListener> ofEvents = new Listeners<>();
        final Listeners<FinishListener> ofEnds = new Listeners<>();
        Entity figure = Entity.NONE;

        /** Triples of a figure, a clip, and an event's name or {@link #END}. */
        private final ArrayDeque<Object> queue = new ArrayDeque<>();

        private @Nullable ActiveClip clip;
        private Object what = END;
        private final Consumer<EventListener> tellEvent = this::tellEvent;
        private final Consumer<FinishListener> tellEnd = this::tellEnd;

        @Override
        public void event(ActiveClip passer, String name) {
            add(passer, name);
        }

        @Override
        public void end(ActiveClip passer) {
            add(passer, END);
        }

        /** If a listener throws, the rest is told after the next step. */
        void tell() {
            while (!queue.isEmpty()) {
                figure = (Entity) queue.remove();
                clip = (ActiveClip) queue.remove();
                what = queue.remove();
                if (what instanceof String) {
                    ofEvents.tell(tellEvent);
                } else {
                    ofEnds.tell(tellEnd);
                }
            }
            clip = null;
        }

        private void add(ActiveClip passer, Object happening) {
            queue.add(figure);
            queue.add(passer);
            queue.add(happening);
        }

        private void tellEvent(EventListener listener) {
            if (world.alive(figure)) {
                listener.onEvent(figure, Objects.requireNonNull(clip), (String) what);
            }
        }

        private void tellEnd(FinishListener listener) {
            if (world.alive(figure)) {
                listener.onFinish(figure, Objects.requireNonNull(clip));
            }
        }
    }
}
