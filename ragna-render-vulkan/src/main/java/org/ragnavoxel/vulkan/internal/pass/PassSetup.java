package org.ragnavoxel.vulkan.internal.pass;

import java.util.function.Supplier;
import org.ragnavoxel.vulkan.internal.device.Gpu;
import org.ragnavoxel.vulkan.internal.device.GpuBuffer;
import org.ragnavoxel.vulkan.internal.device.Scope;
import org.ragnavoxel.vulkan.internal.device.Submissions;
import org.ragnavoxel.vulkan.internal.section.Actors;
import org.ragnavoxel.vulkan.internal.section.SectionStore;

/**
 * What a pass is made with. It declares its shaders and resources here, and any shader reaches a
 * resource {@code FOO} as {@code BINDING_FOO}, or writes to the image as {@code BINDING_FOO_OUT}.
 */
record PassSetup(
        Scope scope,
        Gpu gpu,
        Submissions submissions,
        SectionStore store,
        Actors actors,
        Atmosphere atmosphere,
        Targets targets,
        Pipelines pipelines) {

    /** Returns the shader {@code name}.comp, which a GPU compiles ahead of its first use. */
    Shader shader(String name) {
        return shader(name, false);
    }

    /** The same for one that many frames do without, which is compiled after the others. */
    Shader occasionalShader(String name) {
        return shader(name, true);
    }

    private Shader shader(String name, boolean occasional) {
        Shader shader = Shader.named(name);
        // A software driver generates a shader's code at its first run in any case.
        if (!gpu.info().isSoftware()) {
            pipelines.compileAhead(shader, occasional);
        }
        return shader;
    }

    /** Declares an image with a texel for each drawn pixel. */
    void image(String name, Format format) {
        image(name, format, Extent.DRAWN);
    }

    void image(String name, Format format, Extent.Rule extent) {
        targets.declareImage(name, format, extent);
    }

    /** Declares two images that take turns as {@code name} and as {@code name}_BEFORE. */
    void history(String name, Format format, Extent.Rule extent) {
        targets.declareHistory(name, format, extent);
    }

    /** Declares a storage buffer, which may also hold the sizes of indirect dispatches. */
    void buffer(String name, Targets.Bytes bytes) {
        targets.declareBuffer(name, bytes);
    }

    /** Names a buffer that has another owner, who may replace it until the first pass records. */
    void bind(String name, Supplier<GpuBuffer> buffer) {
        targets.bind(name, buffer);
    }
}
