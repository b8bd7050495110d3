package org.ragnavoxel.examples.soak;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.ragnavoxel.ecs.Entity;
import org.ragnavoxel.ecs.World;
import org.ragnavoxel.net.NetProtocol;
import org.ragnavoxel.objects.LocalTransform;
import org.ragnavoxel.objects.PointLight;
import org.ragnavoxel.objects.Transform;
import org.ragnavoxel.objects.VoxelObject;
import org.ragnavoxel.physics.CharacterController;
import org.ragnavoxel.physics.Joint;
import org.ragnavoxel.physics.RigidBody;

/**
 * The component of the soak's own entities, which is saved and replicated.
 *
 * @param id never given twice
 * @param revision how often the entity has been changed
 * @param link another prop, wherever that is, or {@link Entity#NONE}
 * @param linkId the id of that one, by which a reference that has gone astray is noticed
 */
public record Prop(int id, int revision, Entity link, int linkId) {
    static final NetProtocol PROTOCOL =
            NetProtocol.builder("soak", "1").component("soak:prop", Prop.class).build();

    private static final List<Class<?>> PARTS =
            List.of(
                    Transform.class,
                    LocalTransform.class,
                    VoxelObject.class,
                    PointLight.class,
                    RigidBody.class,
                    CharacterController.class,
                    Joint.class);

    /** Returns a text that is the same for a prop and for its copy in a save or on a client. */
    static String describe(World world, Entity entity) {
        Prop prop = world.get(entity, Prop.class);
        return "prop %d, revision %d, linked to %d%s, with %s"
                .formatted(
                        prop.id,
                        prop.revision,
                        prop.linkId,
                        world.parent(entity)
                                .map(parent -> ", under " + world.get(parent, Prop.class).id)
                                .orElse(""),
                        PARTS.stream()
                                .filter(part -> world.has(entity, part))
                                .map(Class::getSimpleName)
                                .toList());
    }

    /** Returns a world's props by their ids, and adds what is wrong among them to a list. */
    static Map<Integer, Entity> index(World world, List<String> wrong) {
        Map<Integer, Entity> byId = new HashMap<>();
        for (Entity entity : world.query(Prop.class).entities()) {
            if (byId.put(world.get(entity, Prop.class).id, entity) != null) {
                wrong.add(describe(world, entity) + " is there twice");
            }
        }
        for (Entity entity : byId.values()) {
            Prop prop = world.get(entity, Prop.class);
            Entity linked = byId.get(prop.linkId);
            if (linked == null ? world.alive(prop.link) : !linked.equals(prop.link)) {
                wrong.add(describe(world, entity) + " has a wrong reference");
            }
        }
        return byId;
    }
}
