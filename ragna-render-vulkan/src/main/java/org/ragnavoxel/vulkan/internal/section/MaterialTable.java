package org.ragnavoxel.vulkan.internal.section;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.voxel.Material;
import org.ragnavoxel.voxel.Palette;
import org.ragnavoxel.voxel.Texture;
import org.ragnavoxel.vulkan.internal.device.CopyList;
import org.ragnavoxel.vulkan.internal.device.Gpu;
import org.ragnavoxel.vulkan.internal.device.GpuBuffer;
import org.ragnavoxel.vulkan.internal.device.Scope;
import org.ragnavoxel.vulkan.internal.device.Submissions;

/**
 * The world's palette, those of objects, and then the addresses of their textures, as {@code
 * materials} in material.glsl.
 */
public final class MaterialTable {
    /** From this roughness on, a surface mirrors no image of the world. */
    public static final float MATT_ROUGHNESS = 0.7f;

    /** Stands at index 0 of each palette, for ids that the world's lacks. */
    private static final Material UNKNOWN = Material.of("unknown", 0xFF00FF);

    private static final class Lease {
        final Palette palette;
        int users;
        int first;

        Lease(Palette palette) {
            this.palette = palette;
        }
    }

    private final Records records;
    private final TextureStore textures;
    private final List<@Nullable Lease> leases = new ArrayList<>();
    private Palette world = Palette.of();
    private boolean changed = true;
    private boolean mirrors;

    MaterialTable(Scope scope, Gpu gpu, Submissions submissions) {
        records = new Records(scope, gpu, submissions, 4);
        textures = new TextureStore(scope, gpu, submissions);
    }

    public GpuBuffer buffer() {
        return records.buffer();
    }

    /** Returns the number of the world's ids. */
    public int size() {
        return world.size();
    }

    /** Returns whether any opaque material mirrors the world, as of the last {@link #list}. */
    public boolean hasMirrors() {
        return mirrors;
    }

    void set(Palette value) {
        world = Objects.requireNonNull(value, "palette");
        changed = true;
    }

    int acquire(Palette palette) {
        for (int number = 0; number < leases.size(); number++) {
            Lease lease = leases.get(number);
            if (lease != null && lease.palette.equals(palette)) {
                lease.users++;
                return number;
            }
        }
        if (!leases.contains(null)) {
            leases.add(null);
        }
        int number = leases.indexOf(null);
        var lease = new Lease(palette);
        lease.users = 1;
        leases.set(number, lease);
        changed = true;
        return number;
    }

    void release(int number) {
        if (--leaseOf(number).users == 0) {
            leases.set(number, null);
            changed = true;
        }
    }

    boolean isAcquired(int number) {
        return number >= 0 && number < leases.size() && leases.get(number) != null;
    }

    /** Returns where a palette begins, as of the last {@link #list}. */
    int first(int number) {
        return leaseOf(number).first;
    }

    void list(CopyList copies) {
        if (changed) {
            records.clear();
            mirrors = false;
            append(world);
            for (Lease lease : leases) {
                if (lease != null) {
                    lease.first = append(lease.palette);
                }
            }
            appendTextures(world, 0, copies);
            for (Lease lease : leases) {
                if (lease != null) {
                    appendTextures(lease.palette, lease.first, copies);
                }
            }
            textures.dropUnwanted();
            changed = false;
        }
        records.list(copies);
    }

    private Lease leaseOf(int number) {
        Lease lease = isAcquired(number) ? leases.get(number) : null;
        if (lease == null) {
            throw new IllegalArgumentException(
                    "Palette " + number + " was released or never given out");
        }
        return lease;
    }

    private int append(Palette palette) {
        int first = records.count();
        append(UNKNOWN);
        palette.materials().forEach(this::append);
        return first;
    }

    @SuppressWarnings("EnumOrdinal") // The shader build gives the macros the same numbers.
    private void append(Material material) {
        mirrors |= material.kind() == Material.Kind.OPAQUE && material.roughness() < MATT_ROUGHNESS;
        int index = records.count();
        records.set(index, 0, material.colour() | (material.kind().ordinal() << 24));
        records.set(index, 1, 0);
        records.set(
                index,
                2,
                Math.round(material.colourVariation() * 1000)
                        | (Math.round(material.roughness() * 1000) << 10)
                        | (Math.round(material.metalness() * 1000) << 20)
                        | (material.leafy() ? 1 << 30 : 0));
        records.set(index, 3, Float.floatToRawIntBits(material.emission()));
    }

    /** A record holds the two faces of an axis. */
    private void appendTextures(Palette palette, int first, CopyList copies) {
        for (int id = 1; id < palette.size(); id++) {
            List<Texture> faces = palette.material(id).textures();
            int start = records.count();
            for (int face = 0; face < faces.size(); face++) {
                long address = textures.addressOf(faces.get(face), copies);
                records.setLong(start + face / 2, 2 * (face % 2), address);
                records.set(first + id, 1, start);
            }
        }
    }
}
