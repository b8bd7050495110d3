package org.ragnavoxel.net.internal.session;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Finds the peers near a point, in a grid of columns that holds only the occupied ones. */
final class PeerGrid {
    private static final double CELL_METRES = 128;

    private record Cell(int x, int z) {}

    private final Map<Cell, List<Peer>> cells = new LinkedHashMap<>();
    private final Map<Peer, Cell> places = new HashMap<>();

    void place(Peer peer) {
        var cell = new Cell(index(peer.position.x), index(peer.position.z));
        if (!cell.equals(places.get(peer))) {
            remove(peer);
            places.put(peer, cell);
            cells.computeIfAbsent(cell, _ -> new ArrayList<>()).add(peer);
        }
    }

    void remove(Peer peer) {
        Cell cell = places.remove(peer);
        if (cell != null) {
            cells.computeIfPresent(
                    cell, (_, peers) -> peers.remove(peer) && peers.isEmpty() ? null : peers);
        }
    }

    List<Peer> near(double x, double y, double z, double radius) {
        List<Peer> found = new ArrayList<>();
        int minX = index(x - radius);
        int maxX = index(x + radius);
        int minZ = index(z - radius);
        int maxZ = index(z + radius);
        if ((maxX - minX + 1.0) * (maxZ - minZ + 1.0) > cells.size()) {
            cells.forEach(
                    (cell, peers) -> {
                        if (cell.x >= minX && cell.x <= maxX && cell.z >= minZ && cell.z <= maxZ) {
                            found.addAll(peers);
                        }
                    });
        } else {
            for (int i = minX; i <= maxX; i++) {
                for (int j = minZ; j <= maxZ; j++) {
                    found.addAll(cells.getOrDefault(new Cell(i, j), List.of()));
                }
            }
        }
        found.removeIf(peer -> !(peer.position.distanceSquared(x, y, z) <= radius * radius));
        return found;
    }

    private static int index(double metres) {
        return Math.clamp((long) Math.floor(metres / CELL_METRES), -1 << 29, 1 << 29);
    }
}
