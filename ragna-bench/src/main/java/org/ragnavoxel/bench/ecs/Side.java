package org.ragnavoxel.bench.ecs;

import java.util.List;
import java.util.Locale;

/**
 * The workloads on one ECS. Entity i starts at (i, 0, 0) with the velocity (1, 2, i mod 16). A time
 * step that is a power of two makes fused and plain arithmetic give the same bits.
 */
interface Side extends AutoCloseable {
    float DT = 1f / 64;

    static Side named(String name, int count) {
        return switch (name) {
            case "artemis" -> new ArtemisSide(count);
            case "dominion" -> new DominionSide(count);
            default -> new OurSide(OurSide.Style.valueOf(name.toUpperCase(Locale.ROOT)), count);
        };
    }

    /** Runs other queries over other components, so that shared call sites see many classes. */
    void warmOtherQueries();

    /** Creates the entities; the workloads that name single entities need their handles kept. */
    void create(boolean keepHandles);

    /** Does {@code position += velocity * DT}. */
    void iterate();

    /** Gives every entity a third component. */
    void add();

    /** Takes the third component from every entity. */
    void remove();

    /** Reads the positions of entities by their numbers, and sums their coordinates. */
    double get(int[] order);

    void destroy();

    /** How many entities move, and how many have the third component. */
    List<Integer> counts();

    @Override
    void close();
}
