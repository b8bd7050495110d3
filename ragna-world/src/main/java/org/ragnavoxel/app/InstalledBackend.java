package org.ragnavoxel.app;

import java.util.ServiceLoader;
import org.ragnavoxel.render.GraphicsException;
import org.ragnavoxel.render.internal.BackendProvider;
import org.ragnavoxel.render.internal.RenderBackend;

/** Opens whichever back end the game depends on. */
final class InstalledBackend implements BackendProvider {
    @Override
    public RenderBackend open(Request request) {
        return ServiceLoader.load(BackendProvider.class, BackendProvider.class.getClassLoader())
                .findFirst()
                .or(() -> ServiceLoader.load(BackendProvider.class).findFirst())
                .orElseThrow(InstalledBackend::missing)
                .open(request);
    }

    private static GraphicsException missing() {
        return new GraphicsException(
                "No rendering back end was found on the class path or the module path, and an"
                        + " Application needs one. Add the dependency"
                        + " org.ragnavoxel:ragna-render-vulkan; a jar that merges others must keep"
                        + " their META-INF/services.");
    }
}
