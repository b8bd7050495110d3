import org.jspecify.annotations.NullMarked;

/** Saves worlds to an embedded TileDB array. */
@NullMarked
@SuppressWarnings("requires-automatic") // TileDB's jar has no module descriptor.
module org.ragnavoxel.storage {
    requires static transitive org.jspecify;
    requires transitive org.ragnavoxel.voxel;
    requires com.github.luben.zstd_jni;
    requires tiledb.java;

    exports org.ragnavoxel.storage;
}
