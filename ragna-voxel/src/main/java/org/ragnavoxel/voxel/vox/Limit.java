package org.ragnavoxel.voxel.vox;

import java.util.Locale;

/** What a file may hold. The writer keeps to the same limits as the reader. */
enum Limit {
    EDGE(256, "voxels along a model's edge"),
    MODELS(65_536, "models"),
    PARTS(65_536, "instances of shapes"),
    NODES(262_144, "nodes in the scene graph, counting a shared one each time it is used"),
    DEPTH(512, "nodes deep in the scene graph"),
    LAYERS(65_536, "layers"),
    FRAMES(65_536, "animation frames"),
    POSES(1 << 20, "poses (frames times animated instances)"),
    PLACED_VOXELS(1 << 30, "voxels over all instances"),
    TRANSLATION(1 << 21, "voxels in a translation"),
    ATTRIBUTES(256, "attributes in a dictionary"),
    TEXT(4096, "bytes in a string"),
    COLOURS(255, "materials"),
    BYTES(Integer.MAX_VALUE, "bytes");

    final int most;
    private final String what;

    Limit(int most, String what) {
        this.most = most;
        this.what = what;
    }

    /** Returns a count that is within the limit. */
    int require(long count) throws VoxFormatException {
        if (count < 0) {
            throw new VoxFormatException("a negative number of " + what + ": " + count);
        }
        if (count > most) {
            throw new VoxFormatException(
                    String.format(Locale.ROOT, "past the limit of %,d %s: %,d", most, what, count));
        }
        return (int) count;
    }
}
