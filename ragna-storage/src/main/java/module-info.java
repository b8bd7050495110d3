import org.jspecify.annotations.NullMarked;

/** The libraries that saved worlds are kept with. */
@NullMarked
module org.ragnavoxel.storage {
    requires static transitive org.jspecify;
}
