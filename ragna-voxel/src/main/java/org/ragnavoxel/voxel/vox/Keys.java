package org.ragnavoxel.voxel.vox;

import java.util.Comparator;
import java.util.List;
import org.ragnavoxel.voxel.models.Placement;

/** The values of a node at some frames. The first holds before its frame, and the last after. */
record Keys<T>(List<Key<T>> keys, boolean loop) {
    record Key<T>(int frame, T value) {}

    Keys {
        keys = keys.stream().sorted(Comparator.comparingInt(Key::frame)).toList();
    }

    /** Returns the placement at a frame: the turn snaps, and the offset moves in a line. */
    static Placement between(Keys<Placement> track, int frame) {
        int wrapped = track.wrap(frame);
        int index = track.indexAt(wrapped);
        Key<Placement> from = track.keys.get(index);
        if (wrapped <= from.frame || index == track.keys.size() - 1) {
            return from.value;
        }
        Key<Placement> to = track.keys.get(index + 1);
        long gone = (long) wrapped - from.frame;
        long left = (long) to.frame - wrapped;
        return from.value.withOffset(
                (int) ((from.value.x() * left + to.value.x() * gone) / (gone + left)),
                (int) ((from.value.y() * left + to.value.y() * gone) / (gone + left)),
                (int) ((from.value.z() * left + to.value.z() * gone) / (gone + left)));
    }

    boolean isAnimated() {
        return keys.size() > 1;
    }

    /** Returns the number of frames up to the last change. */
    int frameCount() {
        return isAnimated() ? keys.getLast().frame + 1 : 1;
    }

    /** Returns the value of the last key at or before a frame. */
    T at(int frame) {
        return keys.get(indexAt(wrap(frame))).value;
    }

    private int wrap(int frame) {
        int first = keys.getFirst().frame;
        return loop && frame > first
                ? first + (frame - first) % (keys.getLast().frame - first + 1)
                : frame;
    }

    private int indexAt(int frame) {
        int low = 0;
        int high = frame <= keys.getFirst().frame ? 0 : keys.size() - 1;
        while (low < high) {
            int middle = (low + high + 1) >>> 1;
            if (keys.get(middle).frame <= frame) {
                low = middle;
            } else {
                high = middle - 1;
            }
        }
        return low;
    }
}
