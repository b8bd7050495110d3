import org.jspecify.annotations.NullMarked;

/** Jobs, off-heap memory, hashing, random numbers and noise. */
@NullMarked
module org.ragnavoxel.core {
    requires static transitive org.jspecify;

    exports org.ragnavoxel.core.jobs;
    exports org.ragnavoxel.core.noise;
    exports org.ragnavoxel.core.random;
}
