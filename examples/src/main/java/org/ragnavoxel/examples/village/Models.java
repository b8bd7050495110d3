package org.ragnavoxel.examples.village;

import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.ragnavoxel.ecs.World;
import org.ragnavoxel.ecs.data.AssetRegistry;
import org.ragnavoxel.ecs.data.ComponentRegistry;
import org.ragnavoxel.examples.game.art.BuggyModels;
import org.ragnavoxel.examples.game.art.Furniture;
import org.ragnavoxel.examples.game.art.Species;
import org.ragnavoxel.examples.game.art.Villager;
import org.ragnavoxel.objects.ObjectModel;
import org.ragnavoxel.objects.VoxelObject;

/** Gives the models ids, so that a save and the network name them and do not carry their voxels. */
public final class Models {
    private static final Map<String, Supplier<ObjectModel>> MAKERS = makers();

    private Models() {}

    static void offerTo(AssetRegistry assets) {
        assets.loader(
                ObjectModel.class, id -> MAKERS.containsKey(id) ? MAKERS.get(id).get() : null);
    }

    public static VoxelObject lookOf(World world, String id) {
        return VoxelObject.of(ComponentRegistry.of(world).assets().get(ObjectModel.class, id));
    }

    public static String idOf(Enum<?> kind) {
        return kind.name().toLowerCase(Locale.ROOT);
    }

    private static Map<String, Supplier<ObjectModel>> makers() {
        Map<String, Supplier<ObjectModel>> makers = new HashMap<>();
        makers.put("door", Furniture::door);
        makers.put("lantern", Furniture::lantern);
        makers.put("table", Furniture::table);
        makers.put("chair", Furniture::chair);
        makers.put("bed", Furniture::bed);
        makers.put("dresser", Furniture::dresser);
        makers.put("barrel", Furniture::barrel);
        makers.put("crate", Furniture::crate);
        makers.put("boat", Furniture::boat);
        makers.put("car", BuggyModels::body);
        makers.put("wheel", BuggyModels::wheel);
        Stream.of(Species.values()).forEach(kind -> makers.put(idOf(kind), kind::model));
        Stream.of(Villager.values()).forEach(kind -> makers.put(idOf(kind), kind::model));
        return Map.copyOf(makers);
    }
}
