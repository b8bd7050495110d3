package org.ragnavoxel.liquid.internal;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.ragnavoxel.voxel.internal.bytes.ByteReader;
import org.ragnavoxel.voxel.internal.bytes.ByteWriter;
import org.ragnavoxel.voxel.internal.bytes.Envelope;
import org.ragnavoxel.voxel.internal.storage.Box;

/** The byte form of a {@link FlowFrame}, as it is read. */
record SavedFlow(Books books, List<Liquid> liquids) {
    /** The tiles of a liquid, and the boxes in which it has yet to be woken. */
    record Liquid(
            String name,
            List<SavedTile> tiles,
            List<Box> wanted,
            List<Box> inlets,
            Map<Box, Long> displaced) {}

    static byte[] write(FlowFrame frame) {
        Books books = frame.books;
        var out = new ByteWriter().unsigned(books.fromSea).unsigned(books.toSea);
        out.unsigned(books.fromSources)
                .unsigned(books.toDrains)
                .unsigned(books.carved)
                .unsigned(books.crushed);
        out.unsigned(frame.liquids.size());
        for (FlowFrame.Liquid liquid : frame.liquids) {
            out.text(liquid.name()).unsigned(liquid.tiles().size());
            liquid.tiles().forEach(tile -> tile.write(out));
            write(liquid.wanted(), out);
            write(liquid.inlets(), out);
            write(List.copyOf(liquid.displaced().keySet()), out);
            liquid.displaced().values().forEach(out::signed);
        }
        return Envelope.LIQUIDS.seal(out);
    }

    static SavedFlow read(byte[] bytes) {
        ByteReader in = Envelope.LIQUIDS.open(bytes);
        var books = new Books();
        books.fromSea = in.unsigned();
        books.toSea = in.unsigned();
        books.fromSources = in.unsigned();
        books.toDrains = in.unsigned();
        books.carved = in.unsigned();
        books.crushed = in.unsigned();
        List<Liquid> liquids = new ArrayList<>();
        for (int left = in.count(); left > 0; left--) {
            String name = in.text();
            List<SavedTile> tiles = new ArrayList<>();
            for (int count = in.count(); count > 0; count--) {
                tiles.add(SavedTile.read(in));
            }
            List<Box> wanted = readBoxes(in);
            List<Box> inlets = readBoxes(in);
            Map<Box, Long> displaced = new LinkedHashMap<>();
            readBoxes(in).forEach(box -> displaced.put(box, in.signed()));
            liquids.add(new Liquid(name, tiles, wanted, inlets, displaced));
        }
        in.requireEnd();
        return new SavedFlow(books, liquids);
    }

    private static void write(List<Box> boxes, ByteWriter out) {
        out.unsigned(boxes.size());
        for (Box box : boxes) {
            out.signed(box.minX()).signed(box.minY()).signed(box.minZ());
            out.unsigned(box.maxX() - box.minX()).unsigned(box.maxY() - box.minY());
            out.unsigned(box.maxZ() - box.minZ());
        }
    }

    private static List<Box> readBoxes(ByteReader in) {
        List<Box> boxes = new ArrayList<>();
        for (int left = in.count(); left > 0; left--) {
            int x = in.signedInt();
            int y = in.signedInt();
            int z = in.signedInt();
            boxes.add(new Box(x, y, z, x + in.upTo(1024), y + in.upTo(1 << 15), z + in.upTo(1024)));
        }
        return boxes;
    }
}
