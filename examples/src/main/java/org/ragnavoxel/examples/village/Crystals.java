package org.ragnavoxel.examples.village;

import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import org.ragnavoxel.ecs.Entity;
import org.ragnavoxel.ecs.World;
import org.ragnavoxel.examples.valley.Valley;
import org.ragnavoxel.examples.valley.Valley.Crystal;
import org.ragnavoxel.net.Avatar;
import org.ragnavoxel.objects.Transform;
import org.ragnavoxel.physics.Remote;

/** The hunt for the valley's crystals. One that any player reaches is found for all. */
public final class Crystals {
    /** The component that is saved and sent, with the indices of those that are found. */
    public record Found(Set<Integer> indices) {}

    private static final double FIND_METRES = 4.5;

    private final World world;

    Crystals(World world) {
        this.world = world;
    }

    /** Returns none in a world that is not the valley. */
    public List<Crystal> all() {
        return VillagePlugin.valleyOf(world).map(Valley::crystals).orElse(List.of());
    }

    public boolean isFound(Crystal crystal) {
        int index = all().indexOf(crystal);
        return world.query(Found.class).entities().stream()
                .anyMatch(holder -> world.get(holder, Found.class).indices.contains(index));
    }

    void check() {
        for (Entity holder : world.query(Found.class).without(Remote.class).entities()) {
            for (Crystal crystal : all()) {
                if (isReached(crystal) && !isFound(crystal)) {
                    Set<Integer> more = new TreeSet<>(world.get(holder, Found.class).indices);
                    more.add(all().indexOf(crystal));
                    world.set(holder, new Found(more));
                }
            }
        }
    }

    private boolean isReached(Crystal crystal) {
        return world.query(Avatar.class).entities().stream()
                .map(avatar -> world.get(avatar, Transform.class).position().add(0, 1.7, 0))
                .anyMatch(head -> head.distance(crystal.place()) < FIND_METRES);
    }
}
