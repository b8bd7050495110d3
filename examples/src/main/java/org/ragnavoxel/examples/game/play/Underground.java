package org.ragnavoxel.examples.game.play;

import org.joml.Vector3dc;
import org.ragnavoxel.examples.village.VillagePlugin;
import org.ragnavoxel.voxel.Material;
import org.ragnavoxel.voxel.Palette;

/**
 * From inside rock the terrain has no faces, so this veils the view and says where the player is.
 */
final class Underground {
    private Underground() {}

    /** Returns whether the camera is inside something solid. */
    static boolean draw(Sandbox game, Canvas canvas) {
        Vector3dc eye = game.camera().position();
        int id = VillagePlugin.sampleAt(game.world(), eye).id();
        if (id == Palette.AIR || !game.player().flies()) {
            return false;
        }
        Material material = game.terrain().palette().material(id);
        if (material.kind() != Material.Kind.OPAQUE || !Aim.isFirm(material)) {
            return false;
        }
        int darker = (material.colour() & 0xFEFEFE) >> 1;
        canvas.box(0, 0, canvas.width(), canvas.height(), 0, 0xD8000000 | darker);
        long depth = Math.round(game.terrain().heightAt(eye.x(), eye.z()) - eye.y());
        canvas.caption(
                "Inside "
                        + material.name()
                        + (depth > 0 ? "  ·  " + depth + " m under the surface" : ""),
                canvas.width() / 2,
                canvas.height() / 2 + 48);
        return true;
    }
}
