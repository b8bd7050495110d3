import org.jspecify.annotations.NullMarked;

/** Jobs, off-heap memory, hashing, random numbers and noise. */
@NullMarked
module org.ragnavoxel.core {
    requires static transitive org.jspecify;
}
