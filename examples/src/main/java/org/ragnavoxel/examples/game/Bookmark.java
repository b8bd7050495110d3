package org.ragnavoxel.examples.game;

import java.nio.ByteBuffer;
import java.util.Arrays;
import org.joml.Vector3dc;
import org.ragnavoxel.render.Camera;
import org.ragnavoxel.streaming.Saver;

/** Keeps the player's place in the save, in the same commits as the holes. */
final class Bookmark {
    private static final String NAME = "camera";
    private static final int BYTES = 5 * Double.BYTES;

    private final Saver saver;
    private final Camera camera;
    private byte[] noted = {};

    Bookmark(Saver saver, Camera camera) {
        this.saver = saver;
        this.camera = camera;
    }

    /** Puts the camera where it last was, if the save says. */
    void resume() {
        noted = saver.data(NAME).orElse(noted);
        if (noted.length == BYTES) {
            ByteBuffer in = ByteBuffer.wrap(noted);
            camera.setPosition(in.getDouble(), in.getDouble(), in.getDouble());
            camera.setRotation(in.getDouble(), in.getDouble());
        }
    }

    /** Notes where the camera is, unless it has stood still. */
    void update() {
        Vector3dc at = camera.position();
        ByteBuffer out = ByteBuffer.allocate(BYTES);
        out.putDouble(at.x()).putDouble(at.y()).putDouble(at.z());
        out.putDouble(camera.yaw()).putDouble(camera.pitch());
        if (!Arrays.equals(noted, out.array())) {
            noted = out.array();
            saver.putData(NAME, noted);
        }
    }
}
