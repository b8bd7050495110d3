package org.ragnavoxel.vulkan.internal.device;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotSame;
import static org.junit.jupiter.api.Assertions.assertSame;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.lwjgl.system.SharedLibrary;
import org.lwjgl.vulkan.VK;

/** The way to the SDK's loader on macOS, as far as any system can try it. */
class LoaderTest {
    @Test
    void theNamedSdkComesBeforeTheSystemsFolders() {
        assertEquals(
                "/sdk/macOS/lib/libvulkan.1.dylib", Loader.macLoaders("/sdk/macOS").getFirst());
        assertEquals(Loader.macLoaders(null), Loader.macLoaders("/sdk/macOS").subList(1, 4));
        assertEquals("/usr/local/lib/libvulkan.1.dylib", Loader.macLoaders("").get(1));
    }

    @Test
    void theFirstLibraryThatLoadsReplacesTheOneInUse() {
        Loader.load(true);
        var before = (SharedLibrary) VK.getFunctionProvider();
        Loader.useFirstOf(List.of("no-such-loader"));
        assertSame(before, VK.getFunctionProvider());
        Loader.useFirstOf(List.of("no-such-loader", before.getName()));
        assertNotSame(before, VK.getFunctionProvider());
        try (var scope = new Scope()) {
            Instances.create(scope, List.of(), new Validation());
        }
    }
}
