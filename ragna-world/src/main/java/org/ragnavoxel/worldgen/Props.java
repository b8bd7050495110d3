package org.ragnavoxel.worldgen;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import org.ragnavoxel.core.random.Hash;
import org.ragnavoxel.voxel.Palette;
import org.ragnavoxel.voxel.Region;
import org.ragnavoxel.voxel.VolumeBuilder;

/**
 * All that stands on a world's ground: what is placed by hand, and then the scatters, rarest first.
 */
final class Props {
    /**
     * What stands over a region.
     *
     * @param known those that were looked up
     * @param reach how far those of the other scatters may reach, in metres
     * @param height and how far above or below the ground; 0 if all are known
     */
    record Stand(List<Placed> known, double reach, double height) {}

    /** Over a region of more plots across, a scatter is taken to stand anywhere. */
    private static final int MOST_PLOTS = 16;

    private final List<Placed> fixed;
    final List<PropLayer> scatters = new ArrayList<>();

    Props(
            List<Placed> fixed,
            List<Biome.Scattered> scattered,
            long seed,
            Land land,
            Palette palette) {
        this.fixed = fixed;
        IntStream.range(0, scattered.size())
                .boxed()
                .sorted(Comparator.comparingDouble(i -> -scattered.get(i).spacing()))
                .forEachOrdered(
                        i -> {
                            int rarer = scatters.size();
                            scatters.add(
                                    new PropLayer(
                                            scattered.get(i),
                                            Hash.mix(Hash.mix(seed) + i),
                                            land,
                                            palette,
                                            one -> hasRoom(one, rarer)));
                        });
    }

    private boolean hasRoom(Placed one, int rarer) {
        double reach = one.reach();
        for (Placed other :
                over(
                        one.x() - reach,
                        one.z() - reach,
                        one.x() + reach,
                        one.z() + reach,
                        scatters.subList(0, rarer))) {
            if (other.blocks(one)) {
                return false;
            }
        }
        return true;
    }

    /** Returns all that come within a distance of a place along X and Z. */
    List<Placed> near(double x, double z, double metres) {
        return over(x - metres, z - metres, x + metres, z + metres, scatters);
    }

    Stand standOver(Region region) {
        double width = Math.max(region.sizeX(), region.sizeZ()) * region.cellMetres();
        List<PropLayer> few = new ArrayList<>();
        double reach = 0;
        double height = 0;
        for (PropLayer scatter : scatters) {
            boolean canopy =
                    !scatter.prop.canopy.isEmpty() && !scatter.prop.showsAt(region.level());
            if (width <= MOST_PLOTS * scatter.spacing && !canopy) {
                few.add(scatter);
            } else {
                reach = Math.max(reach, scatter.prop.size.reach());
                height = Math.max(height, scatter.prop.size.height());
            }
        }
        return new Stand(over(region, few), reach, height);
    }

    /** Stamps what shows at a region's level, given what is known to stand over it. */
    void stamp(VolumeBuilder out, Stand stand) {
        Region region = out.region();
        List<Placed> all =
                stand.height == 0
                        ? stand.known
                        : over(
                                region,
                                scatters.stream()
                                        .filter(each -> each.prop.showsAt(region.level()))
                                        .toList());
        for (Placed one : all) {
            if (one.isLevelWith(region)) {
                one.stamp().accept(out);
            }
        }
    }

    private List<Placed> over(Region region, List<PropLayer> layers) {
        double cell = region.cellMetres();
        return over(
                region.minX() * cell,
                region.minZ() * cell,
                region.maxX() * cell,
                region.maxZ() * cell,
                layers);
    }

    private List<Placed> over(
            double minX, double minZ, double maxX, double maxZ, List<PropLayer> layers) {
        List<Placed> found = new ArrayList<>();
        for (Placed one : fixed) {
            if (one.isOver(minX, minZ, maxX, maxZ)) {
                found.add(one);
            }
        }
        for (PropLayer layer : layers) {
            layer.addOver(minX, minZ, maxX, maxZ, found);
        }
        return found;
    }
}
