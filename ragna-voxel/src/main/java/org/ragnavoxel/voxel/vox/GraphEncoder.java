package org.ragnavoxel.voxel.vox;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.ragnavoxel.voxel.models.Model;
import org.ragnavoxel.voxel.models.Part;
import org.ragnavoxel.voxel.models.Placement;
import org.ragnavoxel.voxel.vox.Tiles.Tile;

/**
 * Makes the scene graph of a model: the root, one group, and a transform and a shape for each tile
 * of each part. A layer whose parts are all hidden is hidden itself, in their place.
 */
final class GraphEncoder {
    private static final int ROOT = 0;
    private static final int GROUP = 1;
    private static final int NONE = -1;

    private static final class Layer {
        final int id;
        boolean hidden = true;

        Layer(int id) {
            this.id = id;
        }
    }

    /** One of a part's tiles, which can be another in each frame. */
    private record Track(Part part, int slot) {}

    private final Model model;
    private final Tiles tiles;
    private final ChunkOutput out;
    private final Map<String, Layer> layers = new LinkedHashMap<>();
    private long poses;
    private long voxels;

    GraphEncoder(Model model, Tiles tiles, ChunkOutput out) {
        this.model = model;
        this.tiles = tiles;
        this.out = out;
    }

    void encode() throws VoxFormatException {
        List<Track> tracks = tracks();
        out.chunk("nTRN", node(ROOT, Map.of()).ints(GROUP, NONE, NONE, 1).attributes(Map.of()));
        ChunkOutput group = node(GROUP, Map.of()).ints(tracks.size());
        for (int i = 0; i < tracks.size(); i++) {
            group.ints(transformId(i));
        }
        out.chunk("nGRP", group);
        for (int i = 0; i < tracks.size(); i++) {
            encode(tracks.get(i), transformId(i));
        }
        for (Map.Entry<String, Layer> layer : layers.entrySet()) {
            Map<String, String> attributes = named(layer.getKey(), layer.getValue().hidden);
            attributes.put("_name", layer.getKey());
            out.chunk("LAYR", node(layer.getValue().id, attributes).ints(NONE));
        }
    }

    private List<Track> tracks() throws VoxFormatException {
        Limit.FRAMES.require(model.frameCount());
        List<Track> tracks = new ArrayList<>();
        for (Part part : model.parts()) {
            layers.computeIfAbsent(part.layer(), _ -> new Layer(layers.size())).hidden &=
                    part.isHidden();
            int slots = 1;
            for (int frame = 0; frame < part.frameCount(); frame++) {
                slots = Math.max(slots, tiles.of(part.cells(frame)).size());
            }
            Limit.PARTS.require((long) tracks.size() + slots);
            poses += part.frameCount() > 1 ? (long) slots * model.frameCount() : 0;
            Limit.POSES.require(poses);
            for (int slot = 0; slot < slots; slot++) {
                tracks.add(new Track(part, slot));
            }
        }
        return tracks;
    }

    private void encode(Track track, int id) throws VoxFormatException {
        Part part = track.part;
        List<Tile> shown = new ArrayList<>();
        List<Placement> placements = new ArrayList<>();
        for (int frame = 0; frame < part.frameCount(); frame++) {
            List<Tile> all = tiles.of(part.cells(frame));
            if (track.slot < all.size()) {
                shown.add(all.get(track.slot));
                placements.add(shown.getLast().home().then(part.placement(frame)));
            } else {
                shown.add(tiles.empty());
                placements.add(frame == 0 ? Placement.IDENTITY : placements.getLast());
            }
        }
        voxels += shown.stream().mapToInt(Tile::voxels).max().orElse(0);
        Limit.PLACED_VOXELS.require(voxels);

        Layer layer = Objects.requireNonNull(layers.get(part.layer()));
        List<Integer> moves = keyFrames(placements);
        ChunkOutput transform =
                node(id, named(part.name(), part.isHidden() && !layer.hidden))
                        .ints(id + 1, NONE, layer.id, moves.size());
        for (int frame : moves) {
            transform.attributes(keyed(Axes.write(placements.get(frame)), frame, moves));
        }
        out.chunk("nTRN", transform);

        List<Integer> changes = keyFrames(shown);
        ChunkOutput shape = node(id + 1, Map.of()).ints(changes.size());
        for (int frame : changes) {
            shape.ints(shown.get(frame).id()).attributes(keyed(new HashMap<>(), frame, changes));
        }
        out.chunk("nSHP", shape);
    }

    /** Keys both ends of each run of equal values, so that nothing is left to interpolate. */
    private static List<Integer> keyFrames(List<?> values) {
        List<Integer> frames = new ArrayList<>();
        for (int frame = 0; frame < values.size(); frame++) {
            if (frame == 0
                    || frame == values.size() - 1
                    || !values.get(frame).equals(values.get(frame - 1))
                    || !values.get(frame).equals(values.get(frame + 1))) {
                frames.add(frame);
            }
        }
        return frames;
    }

    private static Map<String, String> keyed(Map<String, String> key, int frame, List<?> keys) {
        if (keys.size() > 1) {
            key.put("_f", Integer.toString(frame));
        }
        return key;
    }

    private static Map<String, String> named(String name, boolean hidden) {
        Map<String, String> attributes = new HashMap<>();
        if (!name.isEmpty()) {
            attributes.put("_name", name);
        }
        if (hidden) {
            attributes.put("_hidden", "1");
        }
        return attributes;
    }

    private static ChunkOutput node(int id, Map<String, String> attributes)
            throws VoxFormatException {
        return new ChunkOutput().ints(id).attributes(attributes);
    }

    private static int transformId(int track) {
        return 2 + 2 * track;
    }
}
