package starter;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.joml.Vector3d;
import org.ragnavoxel.app.Application;
import org.ragnavoxel.app.ApplicationSettings;
import org.ragnavoxel.input.Key;
import org.ragnavoxel.input.MouseButton;
import org.ragnavoxel.overlay.TextStyle;
import org.ragnavoxel.storage.WorldStore;
import org.ragnavoxel.voxel.Palette;
import org.ragnavoxel.voxel.primitives.Primitive;

/** A player walks over hills, digs and builds. The edits and the player are saved. */
public final class Starter extends Application {
    // A bundle sets both properties. Without them, the folders are in the project.
    private static final Path ASSETS = Path.of(System.getProperty("ragna.assets", "assets"));
    private static final Path SAVES = Path.of(System.getProperty("ragna.data", ""), "saves");

    private static final TextStyle TEXT = TextStyle.of(20).withShadow(0x90000000);
    private static final double REACH_METRES = 8;

    private final Path save;
    private String hints;
    private Player player;

    Starter(ApplicationSettings settings, Path save) {
        super(settings);
        this.save = save;
    }

    public static void main(String[] args) {
        var settings = ApplicationSettings.builder().title("Starter").build();
        new Starter(settings, SAVES.resolve("hills")).run();
    }

    Player player() {
        return player;
    }

    @Override
    protected void onStart() {
        try {
            hints = Files.readString(ASSETS.resolve("hints.txt"));
        } catch (IOException e) {
            throw new UncheckedIOException("The file hints.txt is missing from " + ASSETS, e);
        }
        var hills = new Hills();
        stream(hills, WorldStore.open(save));
        // The first call starts the physics, which moves the player.
        physics();
        player = new Player(this, new Vector3d(0, hills.heightAt(0, 0) + 0.1, 0));
        input().setMouseCaptured(true);
    }

    @Override
    protected void onFixedStep(float seconds) {
        player.walk();
    }

    @Override
    protected void onUpdate(float seconds) {
        player.look();
        if (!input().isMouseCaptured()) {
            input().setMouseCaptured(input().pressed(MouseButton.LEFT));
        } else if (input().pressed(Key.ESCAPE)) {
            input().setMouseCaptured(false);
        } else if (input().pressed(MouseButton.LEFT)) {
            fillAhead(Palette.AIR);
        } else if (input().pressed(MouseButton.RIGHT)) {
            fillAhead(Hills.PALETTE.idOf("brick"));
        }
        overlay().text(hints, 20, 16, TEXT);
        overlay().text("+", overlay().width() / 2f - 6, overlay().height() / 2f - 12, TEXT);
    }

    private void fillAhead(int material) {
        streamer()
                .raycast(camera().position(), camera().forward(), REACH_METRES)
                .ifPresent(hit -> streamer().stamp(Primitive.sphere(hit.point(), 0.5, material)));
    }
}
