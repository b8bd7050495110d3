package org.ragnavoxel.cells.internal;

import java.util.ArrayList;
import java.util.List;
import org.ragnavoxel.voxel.Material;
import org.ragnavoxel.voxel.Palette;
import org.ragnavoxel.voxel.internal.bytes.ByteReader;
import org.ragnavoxel.voxel.internal.bytes.ByteWriter;
import org.ragnavoxel.voxel.internal.palette.AppearanceCodec;

/** The bytes of a whole palette, as an object's is saved and sent. */
public final class PaletteBytes {
    private PaletteBytes() {}

    public static byte[] of(Palette palette) {
        ByteWriter out = new ByteWriter().unsigned(palette.materials().size());
        for (Material material : palette.materials()) {
            out.text(material.name()).text(material.kind().name()).unsigned(material.colour());
            out.real(material.colourVariation())
                    .real(material.roughness())
                    .real(material.metalness());
            out.real(material.emission()).real(material.density());
        }
        return out.bytes(AppearanceCodec.encode(palette)).toArray();
    }

    public static Palette toPalette(byte[] bytes) {
        ByteReader in = new ByteReader(bytes);
        List<Material> materials = new ArrayList<>();
        for (int left = in.count(); left > 0; left--) {
            materials.add(
                    Material.builder(in.text())
                            .kind(Material.Kind.valueOf(in.text()))
                            .colour(in.upTo(0xFFFFFF))
                            .colourVariation((float) in.real())
                            .roughness((float) in.real())
                            .metalness((float) in.real())
                            .emission((float) in.real())
                            .density((float) in.real())
                            .build());
        }
        byte[] appearance = in.bytes();
        in.requireEnd();
        return AppearanceCodec.decode(materials, appearance);
    }
}
