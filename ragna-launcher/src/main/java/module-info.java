import org.jspecify.annotations.NullMarked;

/** Starts a bundled game, keeps its log, and tells the player when it fails. */
@NullMarked
module org.ragnavoxel.launcher {
    requires static transitive org.jspecify;
    requires java.logging;
    requires org.lwjgl.sdl;
    requires org.ragnavoxel.core;
}
