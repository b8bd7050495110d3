package org.ragnavoxel.overlay.internal;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;

/** The typefaces that the build puts into the jar. Each is read when it is first needed. */
public final class BuiltInTypefaces {
    private static final class Regular {
        static final Typeface FACE = read("Inter-Regular.otf");
    }

    private static final class Bold {
        static final Typeface FACE = read("Inter-SemiBold.otf");
    }

    private static final class Wide {
        static final Typeface FACE = read("DejaVuSans.ttf");
    }

    private BuiltInTypefaces() {}

    public static Typeface regular() {
        return Regular.FACE;
    }

    public static Typeface bold() {
        return Bold.FACE;
    }

    /** Returns the face with Arabic, Hebrew, Armenian, Georgian and many symbols. */
    static Typeface wide() {
        return Wide.FACE;
    }

    private static Typeface read(String name) {
        try (InputStream in = BuiltInTypefaces.class.getResourceAsStream(name)) {
            if (in == null) {
                throw new IOException("ragna-world lacks its font " + name);
            }
            return Typeface.of(in.readAllBytes(), 0);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
