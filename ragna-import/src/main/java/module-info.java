import org.jspecify.annotations.NullMarked;

/** Decoders that are too large for every game. {@code Sound} finds them by itself. */
@NullMarked
module org.ragnavoxel.importer {
    requires static transitive org.jspecify;
    requires transitive org.ragnavoxel.world;
    requires org.bytedeco.ffmpeg;

    provides org.ragnavoxel.audio.internal.decode.DecoderProvider with
            org.ragnavoxel.importer.internal.FfmpegProvider;
}
