package org.ragnavoxel.ecs.game;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.ragnavoxel.ecs.game.Parts.POINTS;
import static org.ragnavoxel.ecs.game.Parts.X;
import static org.ragnavoxel.ecs.game.Parts.assertFails;
import static org.ragnavoxel.ecs.game.Parts.at;

import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.ragnavoxel.ecs.Entity;
import org.ragnavoxel.ecs.Query1;
import org.ragnavoxel.ecs.World;
import org.ragnavoxel.ecs.game.Parts.Health;
import org.ragnavoxel.ecs.game.Parts.Name;
import org.ragnavoxel.ecs.game.Parts.Position;

/** A callback that writes the component which its loop stores, in another way. */
class OverlapTest {
    @AutoClose private final World world = new World();
    private final Entity hero = world.create(new Health(10), at(1), new Name("a"));

    @Test
    void aSetInsideForEachIsKept() {
        List<Entity> all = world.createMany(5000, new Health(1));
        world.query(Health.class)
                .forEach(
                        (entity, health) -> {
                            if (entity.index() % 3 == 0) {
                                world.set(entity, new Health(100));
                            } else {
                                health.points++;
                            }
                        });
        all.forEach(entity -> assertEquals(entity.index() % 3 == 0 ? 100 : 2, points(entity)));
    }

    @Test
    void anAddThatReplacesIsKept() {
        world.query(Health.class).forEach((entity, _) -> world.add(entity, new Health(7)));
        assertEquals(7, points(hero));
    }

    @Test
    void aSetOfANeighbourLeavesTheCallbacksOwnChange() {
        Entity other = world.create(new Health(10), at(1), new Name("b"));
        world.query(Health.class)
                .forEach(
                        (entity, health) -> {
                            health.points++;
                            Entity neighbour = entity.equals(hero) ? other : hero;
                            world.set(neighbour, new Health(points(neighbour) + 100));
                        });
        assertEquals(List.of(111, 111), List.of(points(hero), points(other)));
    }

    @Test
    void theCallbacksOwnObjectMayBeSetAndChangedFurther() {
        world.query(Health.class)
                .forEach(
                        (entity, health) -> {
                            health.points = 5;
                            world.set(entity, health);
                            health.points--;
                        });
        assertEquals(4, points(hero));
    }

    @Test
    void aSetInsideUpdateIsKeptIfTheResultIsTheOldValue() {
        world.query(Position.class)
                .update(
                        (entity, position) -> {
                            world.set(entity, at(9));
                            return position;
                        });
        world.query(Name.class)
                .update(
                        (entity, name) -> {
                            world.set(entity, new Name("b"));
                            return name;
                        });
        assertEquals(at(9), world.get(hero, Position.class));
        assertEquals(new Name("b"), world.get(hero, Name.class));
    }

    @Test
    void whatNestedQueriesWriteIsKept() {
        Query1<Health> all = world.query(Health.class);
        all.forEach(_ -> all.forEach(inner -> inner.points++));
        all.forEach(_ -> all.forEachChunk(chunk -> chunk.column(POINTS).set(0, points(hero) + 1)));
        all.forEach(
                _ ->
                        all.parallelForEachChunk(
                                chunk -> chunk.column(POINTS).set(0, points(hero) + 1)));
        all.forEach(outer -> all.forEach(_ -> outer.points++));
        assertEquals(14, points(hero));

        Query1<Position> places = world.query(Position.class);
        places.update(
                position -> {
                    places.forEachChunk(chunk -> chunk.add(X, 2));
                    return position;
                });
        assertEquals(at(3), world.get(hero, Position.class));
    }

    @ParameterizedTest
    @ValueSource(ints = {10, 100})
    void twoDifferentChangesAreRefused(int set) {
        assertFails(
                IllegalStateException.class,
                "one change would be lost",
                () ->
                        world.query(Health.class)
                                .forEach(
                                        (entity, health) -> {
                                            health.points -= 15;
                                            world.set(entity, new Health(set));
                                        }));
        assertEquals(set, points(hero));
    }

    private int points(Entity entity) {
        return world.get(entity, Health.class).points;
    }
}
