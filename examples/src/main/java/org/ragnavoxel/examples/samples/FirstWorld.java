package org.ragnavoxel.examples.samples;

import org.ragnavoxel.app.Application;
import org.ragnavoxel.terrain.ReferenceWorld;

/** Endless terrain and a camera to fly over it. */
public class FirstWorld extends Application {
    @Override
    protected void onStart() {
        var terrain = new ReferenceWorld(1);
        stream(terrain);
        camera().setPosition(terrain.spawn());
        useFlyCamera();
    }

    public static void main(String[] args) {
        new FirstWorld().run();
    }
}
