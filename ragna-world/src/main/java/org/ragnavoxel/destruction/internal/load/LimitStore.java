package org.ragnavoxel.destruction.internal.load;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.joml.Vector3d;
import org.ragnavoxel.ecs.Entity;
import org.ragnavoxel.ecs.World;
import org.ragnavoxel.objects.Transform;

/** Keeps {@link LoadLimits} on entities, which are saved and streamed with their chunks. */
public final class LimitStore {
    private final World world;
    private final double cubeMetres;

    public LimitStore(World world, LoadSolver solver) {
        this.world = world;
        cubeMetres = solver.grades.cellMetres() * (1 << LoadLimits.SHIFT);
    }

    /** Returns all that are loaded. */
    public List<LoadLimits> read() {
        List<LoadLimits> all = new ArrayList<>();
        world.query(LoadLimits.class).forEach((_, limits) -> all.add(limits));
        return all;
    }

    public void add(List<LoadLimits> cubes) {
        if (!cubes.isEmpty()) {
            whenFree(() -> cubes.forEach(this::add));
        }
    }

    /** Forgets all, as the level that they are of closes. */
    public void clear() {
        whenFree(() -> world.query(LoadLimits.class).entities().forEach(world::destroy));
    }

    private void add(LoadLimits cube) {
        Map<GridPoint, Entity> holders = new HashMap<>();
        world.query(LoadLimits.class)
                .forEach((entity, limits) -> holders.put(limits.cube(), entity));
        Entity holder = holders.get(cube.cube());
        if (holder == null) {
            var middle = new Vector3d(cube.x() + 0.5, cube.y() + 0.5, cube.z() + 0.5);
            world.create(Transform.at(middle.mul(cubeMetres)), cube);
        } else {
            world.set(holder, world.get(holder, LoadLimits.class).and(cube));
        }
    }

    private void whenFree(Runnable change) {
        if (world.isIterating()) {
            world.commands().custom(_ -> change.run());
        } else {
            change.run();
        }
    }
}
