package org.ragnavoxel.vulkan.internal;

import java.util.Arrays;
import org.ragnavoxel.app.Application;
import org.ragnavoxel.app.ApplicationSettings;
import org.ragnavoxel.input.Key;
import org.ragnavoxel.render.Quality;
import org.ragnavoxel.render.RenderStats;
import org.ragnavoxel.render.Renderer;
import org.ragnavoxel.render.internal.RenderBackend;
import org.ragnavoxel.render.internal.terrain.SectionSink;
import org.ragnavoxel.voxel.internal.mesh.SectionKey;
import org.ragnavoxel.voxel.internal.mesh.SectionMesh;

/**
 * The game that {@link WindowTest} plays: a cube and a fly camera. For each line of its input it
 * runs one frame and prints its state.
 */
final class WindowGame extends Application {
    static final String TITLE = "Ragnavoxel-window-test";

    private WindowGame(boolean vsync) {
        super(
                ApplicationSettings.builder()
                        .title(TITLE)
                        .size(200, 150)
                        .quality(Quality.LOW)
                        .vsync(vsync)
                        .validate(true)
                        .build());
    }

    public static void main(String[] arguments) {
        RenderStats stats;
        try (WindowGame game = new WindowGame(Boolean.parseBoolean(arguments[0]))) {
            game.start();
            stats = game.renderer().stats();
            while (IO.readln() != null && game.frame(1.0 / 60)) {
                IO.println(Conversation.PREFIX + game.state());
            }
        }
        IO.println("validation messages: " + stats.validationMessages());
    }

    @Override
    protected void onStart() {
        SectionSink sink = world().resource(RenderBackend.class).sections();
        sink.setPalette(Meshes.PALETTE);
        sink.show(sink.upload(new SectionKey(0, 0, 0, 0), Meshes.cube(SectionMesh.OPAQUE)), 0);
        camera().setPosition(0.5, 0.5, 4);
        renderer().configure(Stage.plain());
        useFlyCamera().setSpeed(4);
    }

    private String state() {
        Renderer renderer = renderer();
        int hash = renderer.width() == 0 ? 0 : Arrays.hashCode(Pixels.all(renderer.capture()));
        return "%s %s %s %s"
                .formatted(renderer.width(), renderer.height(), hash, input().held(Key.W));
    }
}
