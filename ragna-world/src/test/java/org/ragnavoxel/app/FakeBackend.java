package org.ragnavoxel.app;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.joml.Vector3i;
import org.joml.Vector3ic;
import org.ragnavoxel.input.InputSink;
import org.ragnavoxel.objects.internal.RecordingActors;
import org.ragnavoxel.render.Camera;
import org.ragnavoxel.render.Picture;
import org.ragnavoxel.render.Quality;
import org.ragnavoxel.render.RenderStats;
import org.ragnavoxel.render.RendererConfig;
import org.ragnavoxel.render.internal.ActorSink;
import org.ragnavoxel.render.internal.BackendProvider;
import org.ragnavoxel.render.internal.BackendProvider.Request;
import org.ragnavoxel.render.internal.OverlayList;
import org.ragnavoxel.render.internal.ParticleSink;
import org.ragnavoxel.render.internal.RenderBackend;
import org.ragnavoxel.render.internal.Window;
import org.ragnavoxel.render.internal.terrain.SectionSink;
import org.ragnavoxel.voxel.Palette;
import org.ragnavoxel.voxel.internal.mesh.SectionKey;
import org.ragnavoxel.voxel.internal.mesh.SectionMesh;
import org.ragnavoxel.work.ThreadGuard;

/** A back end that draws nothing and writes down what it is asked. */
final class FakeBackend implements BackendProvider, RenderBackend, Window, SectionSink {
    final List<String> log = new ArrayList<>();
    final Set<Integer> shown = new HashSet<>();
    final Map<Integer, SectionMesh> meshes = new HashMap<>();
    Request request;
    Consumer<InputSink> nextEvents = _ -> {};
    boolean closeRequested;
    boolean minimised;
    boolean captured;
    boolean closed;
    final RecordingActors actors = new RecordingActors();
    final List<ParticleSink.Emission> emissions = new ArrayList<>();
    boolean fullScreen;
    final OverlayList overlay = new OverlayList();
    int shownInLastFrame;
    private final Vector3i origin = new Vector3i();
    private ThreadGuard guard = new ThreadGuard();
    private int handles;

    @Override
    public RenderBackend open(Request opened) {
        request = opened;
        guard = new ThreadGuard();
        return this;
    }

    @Override
    public void drawFrame(Camera camera) {
        shownInLastFrame = shown.size();
        log.add("draw");
    }

    @Override
    public ParticleSink particles() {
        return new ParticleSink() {
            @Override
            public void advance(double seconds) {}

            @Override
            public void emit(Emission emission) {
                emissions.add(emission);
            }

            @Override
            public int count() {
                return emissions.stream().mapToInt(Emission::count).sum();
            }
        };
    }

    @Override
    public void submitUploads() {
        log.add("upload");
    }

    @Override
    public void close() {
        closed = true;
        log.add("close");
    }

    @Override
    public void pollEvents(InputSink sink) {
        nextEvents.accept(sink);
        nextEvents = _ -> {};
    }

    @Override
    public boolean closeRequested() {
        return closeRequested;
    }

    @Override
    public void setMouseCaptured(boolean capture) {
        captured = capture;
    }

    @Override
    public String driverName() {
        return "None";
    }

    @Override
    public double renderScale() {
        return 1;
    }

    @Override
    public int width() {
        guard.requireOwner("The renderer");
        return minimised ? 0 : request.width();
    }

    @Override
    public int height() {
        guard.requireOwner("The renderer");
        return minimised ? 0 : request.height();
    }

    @Override
    public Vector3ic origin() {
        return origin;
    }

    @Override
    public void setOrigin(int blockX, int blockY, int blockZ) {
        origin.set(blockX, blockY, blockZ);
    }

    @Override
    public Picture capture() {
        return Picture.of(1, 1, new int[] {0x123456});
    }

    @Override
    public CompletableFuture<Picture> captureAsync(int maxWidth) {
        return CompletableFuture.completedFuture(capture());
    }

    @Override
    public int upload(SectionKey key, SectionMesh mesh) {
        meshes.put(handles, mesh);
        return handles++;
    }

    @Override
    public void show(int handle, int capMask) {
        shown.add(handle);
    }

    @Override
    public void hide(int handle) {
        shown.remove(handle);
    }

    @Override
    public void release(int handle) {
        meshes.remove(handle);
        shown.remove(handle);
    }

    @Override
    public OverlayList overlay() {
        return overlay;
    }

    @Override
    public boolean isVsync() {
        guard.requireOwner("The renderer");
        return true;
    }

    @Override
    public void setVsync(boolean vsync) {}

    @Override
    public boolean isFullScreen() {
        guard.requireOwner("The renderer");
        return fullScreen;
    }

    @Override
    public void setFullScreen(boolean fill) {
        fullScreen = fill;
    }

    @Override
    public float contentScale() {
        guard.requireOwner("The renderer");
        return 1;
    }

    @Override
    public Window window() {
        return this;
    }

    @Override
    public SectionSink sections() {
        return this;
    }

    @Override
    public String deviceName() {
        return "fake";
    }

    @Override
    public Quality quality() {
        return Quality.LOW;
    }

    @Override
    public Vector3dc sunDirection() {
        return new Vector3d(0, 1, 0);
    }

    @Override
    public RenderStats stats() {
        throw new UnsupportedOperationException();
    }

    @Override
    public void setSunDirection(double x, double y, double z) {}

    @Override
    public RendererConfig config() {
        return RendererConfig.defaults();
    }

    @Override
    public void configure(RendererConfig config) {}

    @Override
    public ActorSink actors() {
        return actors;
    }

    @Override
    public void setTime(double seconds) {}

    @Override
    public boolean isUsable() {
        return true;
    }

    @Override
    public void claim() {}

    @Override
    public void unclaim() {}

    @Override
    public void flush() {}

    @Override
    public void setPalette(Palette palette) {}

    @Override
    public void setViewDistance(float metres) {}
}
