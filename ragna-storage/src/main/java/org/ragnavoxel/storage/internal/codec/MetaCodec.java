package org.ragnavoxel.storage.internal.codec;

import static org.ragnavoxel.storage.internal.codec.FormatException.require;

import java.util.ArrayList;
import java.util.List;
import org.ragnavoxel.voxel.Material;
import org.ragnavoxel.voxel.Material.Kind;
import org.ragnavoxel.voxel.Palette;
import org.ragnavoxel.voxel.chunks.Generator;
import org.ragnavoxel.voxel.chunks.TerrainFingerprint;
import org.ragnavoxel.voxel.chunks.WorldMeta;
import org.ragnavoxel.voxel.internal.palette.AppearanceCodec;

/** Turns a world's description into bytes and back. */
public final class MetaCodec {
    /** A kind is written as its place here, which must never change. */
    private static final List<Kind> KINDS = List.of(Kind.OPAQUE, Kind.TRANSLUCENT, Kind.LIQUID);

    private static final int HAS_GENERATOR = 1;
    private static final int HAS_SIZE = 2;
    private static final int HAS_FINGERPRINT = 4;
    private static final int HAS_APPEARANCE = 8;
    private static final int MATERIAL_BYTES = 7 * Integer.BYTES + 1;

    private MetaCodec() {}

    public static byte[] encode(WorldMeta meta) {
        var out = new Output(1024);
        write(meta, out);
        return out.toArray();
    }

    public static WorldMeta decode(byte[] bytes) throws FormatException {
        var in = new Input(bytes, 0, bytes.length);
        WorldMeta meta = read(in);
        in.requireEnd();
        return meta;
    }

    public static void write(WorldMeta meta, Output out) {
        byte[] appearance = AppearanceCodec.encode(meta.palette());
        out.u8(
                (meta.generator().isPresent() ? HAS_GENERATOR : 0)
                        | (meta.sizeChunks().isPresent() ? HAS_SIZE : 0)
                        | (meta.fingerprint().isPresent() ? HAS_FINGERPRINT : 0)
                        | (appearance.length > 0 ? HAS_APPEARANCE : 0));
        meta.generator()
                .ifPresent(made -> out.string(made.id()).i32(made.version()).i64(made.seed()));
        meta.sizeChunks().ifPresent(size -> out.i32(size.x()).i32(size.y()).i32(size.z()));
        meta.fingerprint()
                .ifPresent(
                        print -> {
                            out.flag(print.named()).i32(print.samples().size());
                            print.samples().forEach(out::i32);
                        });
        out.i32(meta.palette().materials().size());
        for (Material material : meta.palette().materials()) {
            out.string(material.name())
                    .i32(material.colour())
                    .f32(material.colourVariation())
                    .f32(material.roughness())
                    .f32(material.metalness())
                    .f32(material.emission())
                    .f32(material.density())
                    .u8(KINDS.indexOf(material.kind()));
        }
        if (appearance.length > 0) {
            out.i32(appearance.length).bytes(appearance);
        }
    }

    public static WorldMeta read(Input in) throws FormatException {
        try {
            int flags = in.u8();
            require(flags < 2 * HAS_APPEARANCE, "it has unknown parts");
            WorldMeta meta = WorldMeta.of(Palette.of());
            if ((flags & HAS_GENERATOR) != 0) {
                meta = meta.withGenerator(new Generator(in.string(), in.i32(), in.i64()));
            }
            if ((flags & HAS_SIZE) != 0) {
                meta = meta.withSizeChunks(in.i32(), in.i32(), in.i32());
            }
            if ((flags & HAS_FINGERPRINT) != 0) {
                meta = meta.withFingerprint(fingerprint(in));
            }
            List<Material> materials = new ArrayList<>();
            for (int left = in.count(MATERIAL_BYTES); left > 0; left--) {
                materials.add(material(in));
            }
            byte[] appearance = (flags & HAS_APPEARANCE) == 0 ? new byte[0] : in.byteList();
            return meta.withPalette(AppearanceCodec.decode(materials, appearance));
        } catch (IllegalArgumentException e) {
            throw new FormatException("it holds a bad value: " + e.getMessage());
        }
    }

    private static TerrainFingerprint fingerprint(Input in) throws FormatException {
        boolean named = in.flag();
        List<Integer> samples = new ArrayList<>();
        for (int left = in.count(Integer.BYTES); left > 0; left--) {
            samples.add(in.i32());
        }
        return new TerrainFingerprint(samples, named);
    }

    private static Material material(Input in) throws FormatException {
        Material.Builder material =
                Material.builder(in.string())
                        .colour(in.i32())
                        .colourVariation(in.f32())
                        .roughness(in.f32())
                        .metalness(in.f32())
                        .emission(in.f32())
                        .density(in.f32());
        int kind = in.u8();
        require(kind < KINDS.size(), "a material is of no known kind");
        return material.kind(KINDS.get(kind)).build();
    }
}
