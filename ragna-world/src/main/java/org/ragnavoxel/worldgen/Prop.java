package org.ragnavoxel.worldgen;

import static org.ragnavoxel.voxel.internal.checks.Checks.within;

import java.util.List;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Stream;
import org.joml.Quaterniond;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.core.random.Hash;
import org.ragnavoxel.voxel.HeightFunction;
import org.ragnavoxel.voxel.Material;
import org.ragnavoxel.voxel.Palette;
import org.ragnavoxel.voxel.Region;
import org.ragnavoxel.voxel.Units;
import org.ragnavoxel.voxel.VolumeBuilder;
import org.ragnavoxel.voxel.models.Bounds;
import org.ragnavoxel.voxel.models.Model;
import org.ragnavoxel.voxel.primitives.PrimitiveSet;

/**
 * A kind of thing that stands on the ground, such as a tree, a rock or a building. A world scatters
 * it or places it, and a source of your own can {@link #stamp} it. {@link Trees} and {@link Rocks}
 * have ready ones. It is left out of the levels whose cells are larger than it is. Immutable, and
 * safe to share between threads.
 */
public final class Prop {
    /**
     * Where one prop stands, in metres.
     *
     * @param x the X of its foot
     * @param y the height of the ground there
     * @param z the Z of its foot
     * @param seed random bits that belong to this place
     * @param palette the world's materials
     * @param ground the height of the ground anywhere, for foundations and outbuildings
     */
    public record Site(
            double x, double y, double z, long seed, Palette palette, HeightFunction ground) {
        /** Returns the voxel id of one of the prop's materials. */
        public int id(Material material) {
            return palette.idOf(material);
        }
    }

    /**
     * Makes a prop of primitives. Many workers call it at once, and it must give the same each
     * time.
     */
    @FunctionalInterface
    public interface Maker {
        /** Returns the prop at a site, in world metres. An empty set leaves the site bare. */
        PrimitiveSet make(Site site);
    }

    interface Placer {
        /**
         * Fits one to a site, from which it may reach {@code room} metres without meeting its kind.
         */
        Placed place(Site site, double room, double slope);
    }

    /**
     * How large the props of a kind get, in metres.
     *
     * @param height the most that one reaches above or below its foot
     * @param largestCell they are left out where cells are larger
     */
    record Size(double reach, double height, double largestCell) {}

    private static final double MAX_METRES = 200;
    private static final double USUAL_SLOPE = 0.7;

    /** What rounding to bricks and a fringe may add to a size that a game states. */
    static final double SLACK_METRES = 0.5;

    /** What sets it apart from props of the same size, for {@link DescriptionHash}. */
    final List<?> parameters;

    final Size size;
    final List<Material> materials;

    /** What covers the ground in its place at far levels; empty for nothing. */
    final List<Material> canopy;

    final Placer placer;
    final double maxSlope;
    final boolean underWater;

    Prop(
            List<?> parameters,
            Size size,
            List<Material> materials,
            List<Material> canopy,
            Placer placer) {
        this(parameters, size, materials, canopy, placer, USUAL_SLOPE, false);
    }

    private Prop(
            List<?> parameters,
            Size size,
            List<Material> materials,
            List<Material> canopy,
            Placer placer,
            double maxSlope,
            boolean underWater) {
        this.parameters = parameters;
        this.size = size;
        this.materials = List.copyOf(materials);
        this.canopy = List.copyOf(canopy);
        this.placer = placer;
        this.maxSlope = maxSlope;
        this.underWater = underWater;
    }

    /**
     * Returns a prop made of primitives, which may differ from site to site.
     *
     * @param reachMetres how far along X or Z it goes from its foot, up to 200
     * @param heightMetres how far it goes above or below its foot, up to 200
     * @param materials all that the maker uses
     */
    public static Prop of(
            double reachMetres, double heightMetres, List<Material> materials, Maker maker) {
        return of(
                List.of(),
                new Size(reachMetres, heightMetres, Math.max(reachMetres, heightMetres)),
                materials,
                maker);
    }

    /**
     * Returns a model standing on the ground, facing along any axis, with voxels as large as the
     * world's.
     */
    public static Prop of(Model model) {
        return of(model, 1);
    }

    /** Returns a model standing on the ground, with each voxel so many of the world's wide. */
    public static Prop of(Model model, double scale) {
        Model standing = model.standing();
        Bounds bounds = standing.bounds(0);
        double voxel = Checks.positive("A model's scale", scale) / Units.VOXELS_PER_METRE;
        double reach = (Math.max(bounds.sizeX(), bounds.sizeZ()) / 2.0 + 1) * voxel;
        double height = Math.max(bounds.sizeY() * voxel, reach);
        return of(
                reach,
                height,
                model.materials(),
                site -> {
                    int quarters = (int) (site.seed() >>> 62);
                    var turn =
                            new Quaterniond(
                                    0,
                                    StrictMath.sin(quarters * Math.PI / 4),
                                    0,
                                    StrictMath.cos(quarters * Math.PI / 4));
                    // It sinks until no side hangs in the air.
                    double lowest = site.y();
                    for (int corner = 0; corner < 4; corner++) {
                        lowest =
                                Math.min(
                                        lowest,
                                        site.ground()
                                                .heightAt(
                                                        site.x() + ((corner & 1) - 0.5) * reach,
                                                        site.z() + ((corner >> 1) - 0.5) * reach));
                    }
                    return standing.at(
                                    onVoxel(site.x()),
                                    onVoxel(Math.max(lowest, site.y() - height / 4)),
                                    onVoxel(site.z()))
                            .scaled(scale)
                            .rotated(turn)
                            .toPrimitives(site.palette());
                });
    }

    /**
     * Returns a prop that is one of several at each site, all equally often. List one twice to make
     * it commoner. It stands where the first would.
     */
    public static Prop oneOf(Prop first, Prop... others) {
        List<Prop> all = Stream.concat(Stream.of(first), Stream.of(others)).toList();
        var size =
                new Size(
                        all.stream().mapToDouble(prop -> prop.size.reach).max().orElseThrow(),
                        all.stream().mapToDouble(prop -> prop.size.height).max().orElseThrow(),
                        all.stream()
                                .mapToDouble(prop -> prop.size.largestCell)
                                .max()
                                .orElseThrow());
        return new Prop(
                all.stream().map(DescriptionHash::of).toList(),
                size,
                all.stream().flatMap(prop -> prop.materials.stream()).toList(),
                all.stream().flatMap(prop -> prop.canopy.stream()).toList(),
                (site, room, slope) ->
                        all.get(Math.floorMod(Hash.of(site.seed(), 0), all.size()))
                                .place(site, room, slope),
                first.maxSlope,
                first.underWater);
    }

    /** Returns a copy that is scattered on slopes up to so many metres a metre; at first 0.7. */
    public Prop onSlopesUpTo(double slope) {
        return new Prop(
                parameters,
                size,
                materials,
                canopy,
                placer,
                Checks.positive("A prop's steepest slope", slope),
                underWater);
    }

    /** Returns a copy that is scattered under water, and not on dry land. */
    public Prop underWater() {
        return new Prop(parameters, size, materials, List.of(), placer, maxSlope, true);
    }

    /** Returns what it is made of. A source that stamps it needs these in its palette. */
    public List<Material> materials() {
        return materials.stream().distinct().toList();
    }

    /** Returns how far along X or Z it may go from its foot. */
    public double reachMetres() {
        return size.reach;
    }

    /** Returns how far it may go above or below its foot. */
    public double heightMetres() {
        return size.height;
    }

    /** Stamps one with its foot on the ground at a place, for a source of your own. */
    public void stamp(VolumeBuilder out, double x, double z, HeightFunction ground, long seed) {
        place(new Site(x, ground.heightAt(x, z), z, seed, out.palette(), ground), size.reach, 0)
                .stamp()
                .accept(out);
    }

    /** Returns one that stamps nothing where the cells are too large for it. */
    Placed place(Site site, double room, double slope) {
        Placed one = placer.place(site, room, slope);
        return new Placed(
                one.x(),
                one.z(),
                one.reach(),
                one.bottom(),
                one.bareUpTo(),
                one.top(),
                out -> {
                    if (showsAt(out.region().level())) {
                        one.stamp().accept(out);
                    }
                });
    }

    boolean showsAt(int level) {
        return Units.cellMetres(level) <= size.largestCell;
    }

    static Prop of(List<?> parameters, Size stated, List<Material> materials, Maker maker) {
        Objects.requireNonNull(maker, "maker");
        double reach =
                within("A prop's reach in metres", stated.reach, 0, MAX_METRES) + SLACK_METRES;
        double height =
                within("A prop's height in metres", stated.height, 0, MAX_METRES) + SLACK_METRES;
        return new Prop(
                parameters,
                new Size(reach, height, stated.largestCell),
                materials,
                List.of(),
                (site, _, _) -> {
                    // Made when it is first stamped, since most are only ever asked for their
                    // bounds.
                    var made = new AtomicReference<@Nullable PrimitiveSet>();
                    double bottom = site.y() - height;
                    return new Placed(
                            site.x(),
                            site.z(),
                            reach,
                            bottom,
                            bottom,
                            site.y() + height,
                            out -> {
                                PrimitiveSet set = made.get();
                                if (set == null) {
                                    set =
                                            Objects.requireNonNull(
                                                    maker.make(site),
                                                    "A prop's maker returned null");
                                    requireWithin(set, site, stated);
                                    made.set(set);
                                }
                                set.rasterise(out);
                            });
                });
    }

    /** What passed its bounds would be cut off in some regions and not in others. */
    private static void requireWithin(PrimitiveSet set, Site site, Size stated) {
        double reach = stated.reach + SLACK_METRES;
        int minX = (Units.terrainVoxelAt(site.x() - reach) + 8) & -8;
        int minZ = (Units.terrainVoxelAt(site.z() - reach) + 8) & -8;
        int maxX = Units.terrainVoxelAt(site.x() + reach) & -8;
        int maxZ = Units.terrainVoxelAt(site.z() + reach) & -8;
        var all =
                set.heightsOver(
                        Region.cube(
                                Units.BLOCK_LEVEL,
                                ((int) site.x() & -8) - 4096,
                                0,
                                ((int) site.z() & -8) - 4096,
                                8192));
        double height = stated.height + SLACK_METRES;
        boolean fits = all.getMin() >= site.y() - height && all.getMax() <= site.y() + height;
        int far = Region.MAX_CELLS;
        int midX = minX + (maxX - minX) / 16 * 8;
        int midZ = minZ + (maxZ - minZ) / 16 * 8;
        for (int half = 0; half < 2 && fits; half++) {
            int x = midX - half * far;
            int z = midZ - half * far;
            fits =
                    isClear(set, minX - far, z)
                            && isClear(set, maxX, z)
                            && isClear(set, x, minZ - far)
                            && isClear(set, x, maxZ);
        }
        if (!fits || (all.getCount() == 0 && !set.chunks().isEmpty())) {
            throw new IllegalArgumentException(
                    "The prop at x = %s m, z = %s m goes past its stated reach of %s m or height of %s m. Its primitives are placed in the world, so add the site's x, y and z"
                            .formatted(site.x(), site.z(), stated.reach, stated.height));
        }
    }

    private static boolean isClear(PrimitiveSet set, int minX, int minZ) {
        return set.heightsOver(Region.cube(0, minX, 0, minZ, Region.MAX_CELLS)).getCount() == 0;
    }

    private static double onVoxel(double metres) {
        return Math.floor(metres * Units.VOXELS_PER_METRE) / Units.VOXELS_PER_METRE;
    }
}
