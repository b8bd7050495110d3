import org.jspecify.annotations.NullMarked;

/** Menus and widgets with flexbox layout, ready screens, an inspector and a profiler. */
@NullMarked
module org.ragnavoxel.ui {
    requires static transitive org.jspecify;
    requires static com.google.errorprone.annotations;
    requires org.lwjgl;
    requires org.lwjgl.yoga;
    requires transitive org.ragnavoxel.world;

    exports org.ragnavoxel.ui;
    exports org.ragnavoxel.ui.screens;
    exports org.ragnavoxel.ui.tools;
}
