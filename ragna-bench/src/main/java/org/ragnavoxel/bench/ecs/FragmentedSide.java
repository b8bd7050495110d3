package org.ragnavoxel.bench.ecs;

import com.artemis.Aspect;
import com.artemis.Component;
import com.artemis.ComponentMapper;
import com.artemis.WorldConfiguration;
import dev.dominion.ecs.api.Dominion;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.ragnavoxel.ecs.Entity;
import org.ragnavoxel.ecs.World;

/**
 * A world of many archetypes on one ECS. Entity i has a position, a velocity, and those of eight
 * more components that the bits of its kind name, which is i modulo the number of kinds.
 */
interface FragmentedSide extends AutoCloseable {
    int EXTRAS = 8;

    static FragmentedSide named(String name, int count, int kinds) {
        return switch (name) {
            case "artemis" -> new OnArtemis(count, kinds);
            case "dominion" -> new OnDominion(count, kinds);
            default -> new Ours(count, kinds);
        };
    }

    void create();

    /** Gives the entities of some numbers one more component. */
    void add(int[] numbers);

    void remove(int[] numbers);

    /** An entity's x, its extra components as bits, and whether it has the added one. */
    List<Object> describe(int number);

    @Override
    void close();

    /** The arguments that create an entity of each kind, with the first two left to fill in. */
    private static Object[][] arguments(int kinds) {
        Object[][] arguments = new Object[kinds][];
        Arrays.setAll(
                arguments,
                kind ->
                        IntStream.range(-2, EXTRAS)
                                .filter(bit -> bit < 0 || (kind >> bit & 1) != 0)
                                .mapToObj(bit -> Parts.EXTRA.get(Math.max(bit, 0)))
                                .toArray());
        return arguments;
    }

    private static Object[] filled(Object[][] arguments, int number) {
        Object[] components = arguments[number % arguments.length];
        components[0] = new Parts.Position((float) number, 0, 0);
        components[1] = new Parts.Velocity(1, 2, 3);
        return components;
    }

    private static int bits(IntPredicate has) {
        return IntStream.range(0, EXTRAS).filter(has).map(bit -> 1 << bit).sum();
    }

    /** The components of the sides that take any object. */
    final class Parts {
        static final List<Object> EXTRA =
                List.of(
                        new A(1), new B(1), new C(1), new D(1), new E(1), new F(1), new G(1),
                        new H(1));

        private Parts() {}

        record Position(float x, float y, float z) {}

        record Velocity(float x, float y, float z) {}

        record Health(int points) {}

        record A(int value) {}

        record B(int value) {}

        record C(int value) {}

        record D(int value) {}

        record E(int value) {}

        record F(int value) {}

        record G(int value) {}

        record H(int value) {}
    }

    /** Ragnavoxel. */
    final class Ours implements FragmentedSide {
        private final World world = new World();
        private final long[] handles;
        private final Object[][] arguments;

        Ours(int count, int kinds) {
            handles = new long[count];
            arguments = arguments(kinds);
        }

        @Override
        public void create() {
            for (int i = 0; i < handles.length; i++) {
                handles[i] = world.create(filled(arguments, i)).bits();
            }
        }

        @Override
        public void add(int[] numbers) {
            for (int i : numbers) {
                world.add(Entity.ofBits(handles[i]), new Parts.Health(100));
            }
            settle();
        }

        @Override
        public void remove(int[] numbers) {
            for (int i : numbers) {
                world.remove(Entity.ofBits(handles[i]), Parts.Health.class);
            }
            settle();
        }

        /** The next query fills the rows that entities left, so it is part of the work. */
        private void settle() {
            world.query(Parts.Health.class).count();
        }

        @Override
        public List<Object> describe(int number) {
            Entity entity = Entity.ofBits(handles[number]);
            return List.of(
                    world.get(entity, Parts.Position.class).x,
                    bits(bit -> world.has(entity, Parts.EXTRA.get(bit).getClass())),
                    world.has(entity, Parts.Health.class));
        }

        @Override
        public void close() {
            world.close();
        }
    }

    /** Dominion, with prepared modifiers. */
    final class OnDominion implements FragmentedSide {
        private final Dominion world = DominionSide.newWorld();
        private final dev.dominion.ecs.api.Entity[] handles;
        private final Object[][] arguments;

        OnDominion(int count, int kinds) {
            handles = new dev.dominion.ecs.api.Entity[count];
            arguments = arguments(kinds);
        }

        @Override
        public void create() {
            // It may sort the array that it is given.
            Arrays.setAll(handles, i -> world.createEntity(filled(arguments, i).clone()));
        }

        @Override
        public void add(int[] numbers) {
            var adding = world.composition().byAdding1AndRemoving(Parts.Health.class);
            for (int i : numbers) {
                world.modifyEntity(adding.withValue(handles[i], new Parts.Health(100)));
            }
        }

        @Override
        public void remove(int[] numbers) {
            var removing = world.composition().byRemoving(Parts.Health.class);
            for (int i : numbers) {
                world.modifyEntity(removing.withValue(handles[i]));
            }
        }

        @Override
        public List<Object> describe(int number) {
            return List.of(
                    handles[number].get(Parts.Position.class).x,
                    bits(bit -> handles[number].has(Parts.EXTRA.get(bit).getClass())),
                    handles[number].has(Parts.Health.class));
        }

        @Override
        public void close() {
            world.close();
        }
    }

    /** Artemis, with mappers and a subscription to the added component. */
    final class OnArtemis implements FragmentedSide {
        private final com.artemis.World world;
        private final ComponentMapper<ArtemisSide.Position> positions;
        private final ComponentMapper<ArtemisSide.Health> healths;
        private final List<ComponentMapper<?>> extras;
        private final int[] handles;
        private final int kinds;

        /** An extra component. */
        public static final class ExtraA extends Extra {}

        /** An extra component. */
        public static final class ExtraB extends Extra {}

        /** An extra component. */
        public static final class ExtraC extends Extra {}

        /** An extra component. */
        public static final class ExtraD extends Extra {}

        /** An extra component. */
        public static final class ExtraE extends Extra {}

        /** An extra component. */
        public static final class ExtraF extends Extra {}

        /** An extra component. */
        public static final class ExtraG extends Extra {}

        /** An extra component. */
        public static final class ExtraH extends Extra {}

        abstract static class Extra extends Component {
            int value = 1;
        }

        @SuppressWarnings("unchecked")
        OnArtemis(int count, int kinds) {
            this.kinds = kinds;
            world = new com.artemis.World(new WorldConfiguration().expectedEntityCount(count));
            positions = world.getMapper(ArtemisSide.Position.class);
            healths = world.getMapper(ArtemisSide.Health.class);
            extras =
                    Stream.of(
                                    ExtraA.class,
                                    ExtraB.class,
                                    ExtraC.class,
                                    ExtraD.class,
                                    ExtraE.class,
                                    ExtraF.class,
                                    ExtraG.class,
                                    ExtraH.class)
                            .<ComponentMapper<?>>map(type -> world.getMapper(type))
                            .toList();
            world.getAspectSubscriptionManager().get(Aspect.all(ArtemisSide.Health.class));
            handles = new int[count];
        }

        @Override
        public void create() {
            for (int i = 0; i < handles.length; i++) {
                handles[i] = world.create();
                positions.create(handles[i]).x = (float) i;
                world.getMapper(ArtemisSide.Velocity.class).create(handles[i]);
                for (int bit = 0; bit < EXTRAS; bit++) {
                    extras.get(bit).set(handles[i], ((i % kinds) >> bit & 1) != 0);
                }
            }
            world.process();
        }

        @Override
        public void add(int[] numbers) {
            for (int i : numbers) {
                healths.create(handles[i]).points = 100;
            }
            world.process();
        }

        @Override
        public void remove(int[] numbers) {
            for (int i : numbers) {
                healths.remove(handles[i]);
            }
            world.process();
        }

        @Override
        public List<Object> describe(int number) {
            return List.of(
                    positions.get(handles[number]).x,
                    bits(bit -> extras.get(bit).has(handles[number])),
                    healths.has(handles[number]));
        }

        @Override
        public void close() {
            world.dispose();
        }
    }
}
