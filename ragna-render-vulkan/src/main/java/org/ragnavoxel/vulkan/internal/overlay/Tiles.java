package org.ragnavoxel.vulkan.internal.overlay;

import java.util.Arrays;
import org.ragnavoxel.render.internal.OverlayList;

/**
 * Sorts the overlay's items into the tiles that they touch, and lays all out as the shader reads
 * it:
 *
 * <ol>
 *   <li>the number of tiles that anything touches;
 *   <li>for each its X, with its Y in the upper half, and where its entries start and end;
 *   <li>the items;
 *   <li>the entries, each the place of an item, from back to front.
 * </ol>
 */
public final class Tiles {
    public static final int EDGE = 32;
    public static final int HEADER_WORDS = 1;
    public static final int WORDS = 3;

    /** Items are left out beyond this many words, which any device can bind. */
    private static final int MAX_WORDS = 24 << 20;

    /** For each tile, first its number of entries and then where its next goes. */
    private int[] cursors = {};

    private int[] words = {};
    private int columns;
    private int rows;
    private int touched;
    private int length;
    private int firstItem;
    private int sorted;

    Tiles() {}

    int touched() {
        return touched;
    }

    int[] words() {
        return words;
    }

    int length() {
        return length;
    }

    /** Returns whether the last sort was of these very items, for a picture of as many tiles. */
    boolean holds(OverlayList list, int width, int height) {
        int itemWords = sorted * OverlayList.WORDS;
        return sorted == list.count()
                && columns == Math.ceilDiv(width, EDGE)
                && rows == Math.ceilDiv(height, EDGE)
                && Arrays.equals(
                        words, firstItem, firstItem + itemWords, list.words(), 0, itemWords);
    }

    /** Returns whether all the items fitted. */
    boolean sort(OverlayList list, int width, int height) {
        columns = Math.ceilDiv(width, EDGE);
        rows = Math.ceilDiv(height, EDGE);
        if (cursors.length < columns * rows) {
            cursors = new int[columns * rows];
        }
        Arrays.fill(cursors, 0);
        int items = 0;
        int entries = 0;
        while (items < list.count() && entries + items * OverlayList.WORDS < MAX_WORDS) {
            entries += visit(list, items++, 0);
        }
        touched = 0;
        for (int count : cursors) {
            touched += Integer.signum(count);
        }
        sorted = items;
        firstItem = HEADER_WORDS + WORDS * touched;
        int firstEntry = firstItem + items * OverlayList.WORDS;
        length = firstEntry + entries;
        if (words.length < length) {
            words = new int[length + length / 2];
        }
        listTiles(firstEntry);
        System.arraycopy(list.words(), 0, words, firstItem, items * OverlayList.WORDS);
        for (int item = 0; item < items; item++) {
            visit(list, item, firstItem + item * OverlayList.WORDS);
        }
        return items == list.count();
    }

    private void listTiles(int firstEntry) {
        words[0] = touched;
        int at = HEADER_WORDS;
        int entry = firstEntry;
        for (int tile = 0; tile < columns * rows; tile++) {
            int count = cursors[tile];
            if (count > 0) {
                cursors[tile] = entry;
                words[at++] = (tile % columns) | ((tile / columns) << 16);
                words[at++] = entry;
                entry += count;
                words[at++] = entry;
            }
        }
    }

    /** Enters an item's place in its tiles, or with 0 only counts. Returns how many they are. */
    private int visit(OverlayList list, int item, int place) {
        int at = item * OverlayList.WORDS;
        if (list.words()[at + OverlayList.COLOUR] >>> 24 == 0) {
            return 0;
        }
        boolean line = list.words()[at + OverlayList.KIND] == OverlayList.LINE;
        float x0 = list.floatAt(item, OverlayList.X0);
        float y0 = list.floatAt(item, OverlayList.Y0);
        float x1 = list.floatAt(item, OverlayList.X1);
        float y1 = list.floatAt(item, OverlayList.Y1);
        float reach = line ? list.floatAt(item, OverlayList.RADIUS) + 1 : -0.25f;
        int clipStart = list.words()[at + OverlayList.CLIP_START];
        int clipEnd = list.words()[at + OverlayList.CLIP_END];
        int firstColumn = (clipStart & 0xFFFF) / EDGE;
        int lastColumn = Math.min((clipEnd & 0xFFFF) / EDGE, columns - 1);
        int firstRow = Math.max(tileAt(Math.min(y0, y1) - reach), (clipStart >>> 16) / EDGE);
        int lastRow =
                Math.min(
                        tileAt(Math.max(y0, y1) + reach),
                        Math.min((clipEnd >>> 16) / EDGE, rows - 1));
        int count = 0;
        for (int row = firstRow; row <= lastRow; row++) {
            float a = x0;
            float b = x1;
            if (line && y0 != y1) {
                a = x0 + (x1 - x0) * Math.clamp((row * EDGE - reach - y0) / (y1 - y0), 0, 1);
                b = x0 + (x1 - x0) * Math.clamp(((row + 1) * EDGE + reach - y0) / (y1 - y0), 0, 1);
            }
            int last = Math.min(tileAt(Math.max(a, b) + reach), lastColumn);
            for (int column = Math.max(tileAt(Math.min(a, b) - reach), firstColumn);
                    column <= last;
                    column++) {
                int cursor = cursors[row * columns + column]++;
                if (place != 0) {
                    words[cursor] = place;
                }
                count++;
            }
        }
        return count;
    }

    private static int tileAt(float pixels) {
        return (int) Math.floor(pixels / EDGE);
    }
}
