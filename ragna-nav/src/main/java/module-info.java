import org.jspecify.annotations.NullMarked;

/** Navigation meshes from voxels, paths, and agents that follow them. */
@NullMarked
@SuppressWarnings("requires-automatic") // Recast's jar has no descriptor, and is named by its file.
module org.ragnavoxel.nav {
    requires static transitive org.jspecify;
    requires static com.google.errorprone.annotations;
    requires recast;
    requires transitive org.ragnavoxel.world;

    exports org.ragnavoxel.nav;

    // The registry reads the saved forms of components.
    opens org.ragnavoxel.nav to
            org.ragnavoxel.ecs;
}
