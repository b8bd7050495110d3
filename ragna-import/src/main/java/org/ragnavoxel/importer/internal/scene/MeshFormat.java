package org.ragnavoxel.importer.internal.scene;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.nio.file.Path;
import java.util.Arrays;
import java.util.Locale;
import java.util.Optional;

/** The formats that are read. */
public enum MeshFormat {
    GLTF,
    GLB,
    OBJ,
    FBX,
    STL,
    PLY;

    public static Optional<MeshFormat> ofName(Path file) {
        String name = String.valueOf(file.getFileName()).toLowerCase(Locale.ROOT);
        return Arrays.stream(values()).filter(each -> name.endsWith(each.suffix())).findFirst();
    }

    /** Goes by the signature of a format that has one, and else by the name. */
    public static Optional<MeshFormat> of(Path file, byte[] bytes) {
        String start = startOf(bytes);
        if (start.startsWith("glTF")) {
            return Optional.of(GLB);
        }
        if (start.startsWith("Kaydara FBX Binary")) {
            return Optional.of(FBX);
        }
        if (start.startsWith("ply\n") || start.startsWith("ply\r")) {
            return Optional.of(PLY);
        }
        return ofName(file).map(format -> format == GLB && start.startsWith("{") ? GLTF : format);
    }

    static String startOf(byte[] bytes) {
        return new String(bytes, 0, Math.min(bytes.length, 256), ISO_8859_1);
    }

    public String suffix() {
        return "." + name().toLowerCase(Locale.ROOT);
    }

    public boolean isGltf() {
        return this == GLTF || this == GLB;
    }
}
