package org.ragnavoxel.vulkan.internal.pass;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.lwjgl.util.shaderc.Shaderc.*;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.ragnavoxel.core.internal.os.NativeCache;
import org.ragnavoxel.vulkan.internal.device.ShaderNeeds;

/** Every shader that a Mac runs translates to Metal with no construct that is known to fail. */
class MetalTest {
    private static final String COMPONENT = "an atomic on a vector's component";
    private static final String READ_WRITE = "a texture to read and write, which needs tier 2";
    private static final String DOUBLE = "a double";

    private static final Map<String, Pattern> FAILING =
            Map.of(
                    COMPONENT,
                    Pattern.compile("atomic_\\w+\\*\\) ?&[^,;]*\\.[xyzw]\\)*,"),
                    READ_WRITE,
                    Pattern.compile("access::read_write"),
                    DOUBLE,
                    Pattern.compile("\\bdouble[234]?\\b"),
                    "more than 16 samplers",
                    Pattern.compile("\\[\\[sampler\\(16\\)"),
                    "more than 31 buffers",
                    Pattern.compile("\\[\\[buffer\\(31\\)"));

    @BeforeAll
    static void prepare() {
        NativeCache.prepareLwjgl();
    }

    /**
     * MoltenVK offers no 64-bit atomics, so it gets the narrow twin of each shader that uses them.
     */
    static Stream<String> shadersOfAMac() {
        List<String> names = Shader.ALL.stream().map(Shader::name).toList();
        return names.stream().filter(name -> !names.contains(name + "_narrow"));
    }

    @ParameterizedTest
    @MethodSource("shadersOfAMac")
    void aShaderHasNoFailingConstruct(String name) throws IOException {
        assertEquals(List.of(), faults(spirvOf(Shader.named(name))));
    }

    @Test
    void noShaderNeedsMoreThanTheDocsAskOfADevice() {
        ShaderNeeds needs = Shader.needs();
        assertTrue(
                needs.storageBuffers() <= 16
                        && needs.sampledImages() <= 16
                        && needs.storageImages() <= 8,
                needs::toString);
    }

    @Test
    void theWideRasteriserHasNoTranslation() throws IOException {
        String fault = faults(spirvOf(Shader.named("raster"))).getFirst();
        assertTrue(fault.contains("64-bit atomics"), fault);
    }

    @Test
    void anAtomicOnAComponentBehindAnAddressIsCaught() {
        assertEquals(
                List.of(COMPONENT),
                faults(
                        compile(
                                """
                                #extension GL_EXT_buffer_reference : require
                                #extension GL_EXT_buffer_reference_uvec2 : require
                                layout(buffer_reference, std430) buffer Layers { uvec2 words[]; };
                                layout(push_constant) uniform Run { uvec2 layers; uint at; };
                                void main() { atomicMax(Layers(layers).words[at].y, at); }
                                """)));
    }

    @Test
    void anImageThatIsReadAndWrittenAndADoubleAreCaught() {
        assertEquals(
                List.of(DOUBLE, READ_WRITE),
                faults(
                        compile(
                                """
                                layout(binding = 0, rgba8) uniform image2D picture;
                                layout(push_constant) uniform Run { float gain; };
                                void main() {
                                    vec4 colour = imageLoad(picture, ivec2(0));
                                    imageStore(picture, ivec2(0), colour * float(sqrt(double(gain))));
                                }
                                """)));
    }

    private static List<String> faults(byte[] spirv) {
        try {
            String metal = Metal.translate(spirv);
            assertTrue(metal.contains("kernel void"), metal);
            return FAILING.keySet().stream()
                    .filter(name -> FAILING.get(name).matcher(metal).find())
                    .sorted()
                    .toList();
        } catch (IllegalArgumentException refusal) {
            return List.of(refusal.getMessage());
        }
    }

    private static byte[] spirvOf(Shader shader) throws IOException {
        try (InputStream in = Shader.class.getResourceAsStream(shader.file())) {
            return in.readAllBytes();
        }
    }

    private static byte[] compile(String glsl) {
        long compiler = shaderc_compiler_initialize();
        String source = "#version 460\n" + glsl;
        long result =
                shaderc_compile_into_spv(
                        compiler, source, shaderc_compute_shader, "test", "main", 0);
        try {
            assertEquals("", shaderc_result_get_error_message(result));
            ByteBuffer code = shaderc_result_get_bytes(result);
            byte[] bytes = new byte[code.remaining()];
            code.get(bytes);
            return bytes;
        } finally {
            shaderc_result_release(result);
            shaderc_compiler_release(compiler);
        }
    }
}
