package org.ragnavoxel.vulkan.internal.pass;

import static org.lwjgl.system.MemoryStack.stackPush;
import static org.lwjgl.util.spvc.Spvc.*;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.IntBuffer;
import org.lwjgl.BufferUtils;
import org.lwjgl.PointerBuffer;
import org.lwjgl.system.MemoryStack;
import org.lwjgl.system.MemoryUtil;

/** Translates SPIR-V to Metal's language with SPIRV-Cross, as MoltenVK does on a Mac. */
final class Metal {
    /** Metal 3.0, which came with macOS 13, the oldest that has buffer addresses. */
    private static final int VERSION = 30_000;

    private Metal() {}

    /** Throws {@link IllegalArgumentException} if the shader has no translation. */
    static String translate(byte[] spirv) {
        IntBuffer words = BufferUtils.createIntBuffer(spirv.length / Integer.BYTES);
        words.put(ByteBuffer.wrap(spirv).order(ByteOrder.LITTLE_ENDIAN).asIntBuffer()).flip();
        try (MemoryStack stack = stackPush()) {
            PointerBuffer out = stack.mallocPointer(1);
            spvc_context_create(out);
            long context = out.get(0);
            try {
                check(context, spvc_context_parse_spirv(context, words, words.remaining(), out));
                int mode = SPVC_CAPTURE_MODE_TAKE_OWNERSHIP;
                check(
                        context,
                        spvc_context_create_compiler(
                                context, SPVC_BACKEND_MSL, out.get(0), mode, out));
                long compiler = out.get(0);
                check(context, spvc_compiler_create_compiler_options(compiler, out));
                long options = out.get(0);
                spvc_compiler_options_set_uint(options, SPVC_COMPILER_OPTION_MSL_VERSION, VERSION);
                spvc_compiler_options_set_uint(
                        options, SPVC_COMPILER_OPTION_MSL_PLATFORM, SPVC_MSL_PLATFORM_MACOS);
                check(context, spvc_compiler_install_compiler_options(compiler, options));
                check(context, spvc_compiler_compile(compiler, out));
                return MemoryUtil.memUTF8(out.get(0));
            } finally {
                spvc_context_destroy(context);
            }
        }
    }

    private static void check(long context, int result) {
        if (result != SPVC_SUCCESS) {
            throw new IllegalArgumentException(spvc_context_get_last_error_string(context));
        }
    }
}
