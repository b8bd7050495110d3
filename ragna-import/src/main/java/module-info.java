import org.jspecify.annotations.NullMarked;

/** Importers of meshes, heightmaps and schematics, and decoders of sounds. */
@NullMarked
module org.ragnavoxel.importer {
    requires static transitive org.jspecify;
    requires transitive org.ragnavoxel.world;
    requires jdk.management;
    requires net.kyori.adventure.nbt;
    requires org.lwjgl;

    // A game may leave out either.
    requires static org.bytedeco.ffmpeg;
    requires static org.lwjgl.assimp;

    exports org.ragnavoxel.importer;

    provides org.ragnavoxel.audio.internal.decode.DecoderProvider with
            org.ragnavoxel.importer.internal.FfmpegProvider;
    provides org.ragnavoxel.voxel.assets.internal.ModelProvider with
            org.ragnavoxel.importer.internal.ImportingProvider;
}
