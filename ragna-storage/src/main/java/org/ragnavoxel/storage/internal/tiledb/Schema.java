package org.ragnavoxel.storage.internal.tiledb;

import io.tiledb.java.api.Array;
import io.tiledb.java.api.ArraySchema;
import io.tiledb.java.api.ArrayType;
import io.tiledb.java.api.Attribute;
import io.tiledb.java.api.CheckSumMD5Filter;
import io.tiledb.java.api.Context;
import io.tiledb.java.api.Datatype;
import io.tiledb.java.api.Dimension;
import io.tiledb.java.api.Domain;
import io.tiledb.java.api.FilterList;
import io.tiledb.java.api.Pair;
import io.tiledb.java.api.TileDBError;
import java.util.Comparator;
import java.util.List;
import org.ragnavoxel.storage.internal.codec.Blob;

/** The shape of the array: sparse, by chunk coordinate, with one blob a cell. */
final class Schema {
    static final List<String> AXES = List.of("x", "y", "z");
    static final String PAYLOAD = "payload";

    private static final int LIMIT = 1 << 29;
    private static final int TILE_EXTENT = 16;

    /** TileDB reads whole tiles, and one chunk is already hundreds of kilobytes. */
    private static final int CELLS_A_TILE = 1;

    /** The order of the cells in a fragment: by tile of space, and then within it. */
    static final Comparator<Blob.Cell> GLOBAL_ORDER =
            Comparator.<Blob.Cell>comparingInt(cell -> Math.floorDiv(cell.x(), TILE_EXTENT))
                    .thenComparingInt(cell -> Math.floorDiv(cell.y(), TILE_EXTENT))
                    .thenComparingInt(cell -> Math.floorDiv(cell.z(), TILE_EXTENT))
                    .thenComparingInt(Blob.Cell::x)
                    .thenComparingInt(Blob.Cell::y)
                    .thenComparingInt(Blob.Cell::z);

    private Schema() {}

    static void create(Context context, String uri) throws TileDBError {
        try (var schema = new ArraySchema(context, ArrayType.TILEDB_SPARSE);
                var domain = new Domain(context);
                var md5 = new CheckSumMD5Filter(context);
                var checked = new FilterList(context);
                var payload = new Attribute(context, PAYLOAD, Datatype.TILEDB_INT8)) {
            checked.addFilter(md5);
            for (String axis : AXES) {
                var range = new Pair<>(-LIMIT, LIMIT - 1);
                try (var dimension =
                        new Dimension<>(context, axis, Datatype.TILEDB_INT32, range, TILE_EXTENT)) {
                    domain.addDimension(dimension);
                }
            }
            schema.setDomain(domain);
            schema.addAttribute(payload.setCellVar());
            schema.setCoodsFilterList(checked);
            schema.setOffsetsFilterList(checked);
            schema.setCapacity(CELLS_A_TILE);
            schema.setAllowDups(0);
            Array.create(uri, schema);
        }
    }
}
