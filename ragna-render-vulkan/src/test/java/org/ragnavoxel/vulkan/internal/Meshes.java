package org.ragnavoxel.vulkan.internal;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.ragnavoxel.voxel.Material;
import org.ragnavoxel.voxel.Palette;
import org.ragnavoxel.voxel.internal.mesh.Quad;
import org.ragnavoxel.voxel.internal.mesh.SectionKey;
import org.ragnavoxel.voxel.internal.mesh.SectionMesh;

/** Section meshes built by hand. */
final class Meshes {
    static final int RED = 1;
    static final int GREEN = 2;
    static final int BLUE = 3;
    static final int YELLOW = 4;
    static final int MAGENTA = 5;
    static final int CYAN = 6;
    static final int GREY = 7;
    static final int SPECKLED = 8;
    static final int LAMP = 9;
    static final int WATER = 10;
    static final int RED_GLASS = 11;
    static final int MIRROR = 12;

    static final Palette PALETTE =
            Palette.of(
                    plain("red", 0xA00000).build(),
                    plain("green", 0x00A000).build(),
                    plain("blue", 0x0000A0).build(),
                    plain("yellow", 0xA0A000).build(),
                    plain("magenta", 0xA000A0).build(),
                    plain("cyan", 0x00A0A0).build(),
                    plain("grey", 0x909090).build(),
                    plain("speckled", 0x909090).colourVariation(0.3f).build(),
                    plain("lamp", 0x909090).emission(3).build(),
                    plain("water", 0x2060A0).roughness(0.1f).kind(Material.Kind.LIQUID).build(),
                    plain("glass", 0xFF2020).roughness(0).kind(Material.Kind.TRANSLUCENT).build(),
                    plain("mirror", 0xF0F0F0).roughness(0).metalness(1).build());

    private final List<List<Long>> groups =
            Stream.<List<Long>>generate(ArrayList::new).limit(SectionMesh.GROUPS).toList();

    /** A whole section whose face {@code f} has the id {@code f + 1}, in one layer. */
    static SectionMesh cube(int layer) {
        Meshes meshes = new Meshes();
        for (int face = 0; face < Quad.FACES; face++) {
            meshes.side(layer, face, face + 1);
        }
        return meshes.build();
    }

    /** The top of a section. */
    static SectionMesh top(int id) {
        int layer = PALETTE.isOpaque(id) ? SectionMesh.OPAQUE : SectionMesh.TRANSLUCENT;
        return new Meshes().side(layer, Quad.POS_Y, id).build();
    }

    /** The top of a section, as 4,096 quads. */
    static SectionMesh tiledTop(int id) {
        Meshes meshes = new Meshes();
        for (int i = 0; i < 4096; i++) {
            meshes.add(SectionMesh.OPAQUE, Quad.pack(Quad.POS_Y, i & 63, 63, i >> 6, 1, 1, id));
        }
        return meshes.build();
    }

    Meshes side(int layer, int face, int id) {
        int x = face == Quad.POS_X ? 63 : 0;
        int y = face == Quad.POS_Y ? 63 : 0;
        int z = face == Quad.POS_Z ? 63 : 0;
        return add(layer, Quad.pack(face, x, y, z, 64, 64, id));
    }

    Meshes add(int layer, long quad) {
        groups.get(layer + Quad.face(quad)).add(quad);
        return this;
    }

    SectionMesh build() {
        int[] starts = new int[SectionMesh.GROUPS + 1];
        for (int group = 0; group < SectionMesh.GROUPS; group++) {
            starts[group + 1] = starts[group] + groups.get(group).size();
        }
        long[] quads = groups.stream().flatMap(List::stream).mapToLong(Long::longValue).toArray();
        return new SectionMesh(quads, starts, 0, SectionKey.CELLS);
    }

    private static Material.Builder plain(String name, int colour) {
        return Material.builder(name).colour(colour).colourVariation(0).roughness(1);
    }
}
