import static org.lwjgl.util.shaderc.Shaderc.*;

import java.io.IOException;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.lwjgl.Version;
import org.lwjgl.system.MemoryUtil;

/** Compiles GLSL to SPIR-V. Arguments: the source folder, the output folder, a folder of stamps. */
public final class CompileShaders {
    /** The classes whose public int and enum constants become macros, by the macros' prefix. */
    private static final Map<String, String> CONSTANTS =
            Map.ofEntries(
                    Map.entry("OVERLAY_", "org.ragnavoxel.render.internal.OverlayList"),
                    Map.entry("TILES_", "org.ragnavoxel.vulkan.internal.overlay.Tiles"),
                    Map.entry("QUAD_", "org.ragnavoxel.voxel.internal.mesh.Quad"),
                    Map.entry("MESH_", "org.ragnavoxel.voxel.internal.mesh.SectionMesh"),
                    Map.entry("SECTION_", "org.ragnavoxel.voxel.internal.mesh.SectionKey"),
                    Map.entry("UNITS_", "org.ragnavoxel.voxel.Units"),
                    Map.entry("KIND_", "org.ragnavoxel.voxel.Material$Kind"),
                    Map.entry("TREE_", "org.ragnavoxel.occupancy.internal.OccupancyTree"),
                    Map.entry("QUALITY_", "org.ragnavoxel.render.Quality"),
                    Map.entry("EFFECT_", "org.ragnavoxel.render.Effect"),
                    Map.entry("VIEW_", "org.ragnavoxel.render.DebugView"),
                    Map.entry("ACTOR_", "org.ragnavoxel.render.internal.ActorSink"),
                    Map.entry("TABLE_", "org.ragnavoxel.vulkan.internal.section.SectionTable"),
                    Map.entry("VOLUME_", "org.ragnavoxel.vulkan.internal.section.LightingVolumes"),
                    Map.entry("BINDING_", "org.ragnavoxel.vulkan.internal.pass.Binding"),
                    Map.entry("DRAW_", "org.ragnavoxel.vulkan.internal.pass.GeometryPass"),
                    Map.entry("SIZE_", "org.ragnavoxel.vulkan.internal.pass.Targets"),
                    Map.entry("GROUP_", "org.ragnavoxel.vulkan.internal.pass.WorkGroup"));

    private static final Pattern INCLUDE = Pattern.compile("#include \"(.+)\"");

    public static void main(String[] args) throws Exception {
        Path output = Files.createDirectories(Path.of(args[1]));
        Path stamps = Files.createDirectories(Path.of(args[2]));
        for (Map.Entry<String, String> shader : read(Path.of(args[0])).entrySet()) {
            String name = shader.getKey();
            Path code = output.resolve(name + ".spv");
            Path stamp = stamps.resolve(name + ".sha256");
            String hash = hash(Version.getVersion() + shader.getValue());
            if (!Files.exists(code)
                    || !Files.exists(stamp)
                    || !Files.readString(stamp).equals(hash)) {
                Files.deleteIfExists(stamp);
                Files.write(code, compile(name, shader.getValue()));
                Files.writeString(stamp, hash);
            }
        }
    }

    private static String hash(String text) throws Exception {
        byte[] bytes = text.getBytes(StandardCharsets.UTF_8);
        return HexFormat.of().formatHex(MessageDigest.getInstance("SHA-256").digest(bytes));
    }

    /** Returns each shader's whole text by its file name. */
    private static Map<String, String> read(Path folder) throws Exception {
        String preamble =
                "#version 460\n#extension GL_GOOGLE_cpp_style_line_directive : require\n"
                        + "#extension GL_EXT_buffer_reference : require\n"
                        + "#extension GL_EXT_buffer_reference_uvec2 : require\n"
                        + macros();
        Map<String, String> shaders = new TreeMap<>();
        try (Stream<Path> files = Files.list(folder)) {
            for (Path file : files.toList()) {
                String name = file.getFileName().toString();
                if (name.endsWith(".comp")) {
                    shaders.put(name, preamble + expand(file, new HashSet<>()));
                }
            }
        }
        return shaders;
    }

    private static String macros() throws ReflectiveOperationException {
        Map<String, Integer> values = new TreeMap<>();
        for (Map.Entry<String, String> source : CONSTANTS.entrySet()) {
            for (Field field : Class.forName(source.getValue()).getFields()) {
                if (Modifier.isStatic(field.getModifiers())) {
                    String name = source.getKey() + field.getName();
                    switch (field.get(null)) {
                        case Integer value -> values.put(name, value);
                        case Enum<?> value -> values.put(name, value.ordinal());
                        default -> {}
                    }
                }
            }
        }
        StringBuilder text = new StringBuilder();
        values.forEach((name, value) -> text.append("#define " + name + " " + value + "\n"));
        return text.toString();
    }

    /** Pastes in each included file once, and keeps line numbers right for error messages. */
    private static String expand(Path file, Set<Path> seen) throws IOException {
        if (!seen.add(file)) {
            return "";
        }
        String name = " \"" + file.getFileName() + "\"\n";
        StringBuilder text = new StringBuilder("#line 1" + name);
        int number = 0;
        for (String line : Files.readAllLines(file)) {
            number++;
            Matcher include = INCLUDE.matcher(line);
            if (include.matches()) {
                text.append(expand(file.resolveSibling(include.group(1)), seen));
                text.append("#line " + (number + 1) + name);
            } else {
                text.append(line).append('\n');
            }
        }
        return text.toString();
    }

    private static byte[] compile(String name, String text) {
        long compiler = shaderc_compiler_initialize();
        long options = shaderc_compile_options_initialize();
        // SPIR-V 1.5 has all that the shaders use, and older validation layers read it.
        shaderc_compile_options_set_target_env(
                options, shaderc_target_env_vulkan, shaderc_env_version_vulkan_1_2);
        shaderc_compile_options_set_optimization_level(
                options, shaderc_optimization_level_performance);
        shaderc_compile_options_set_warnings_as_errors(options);
        ByteBuffer source = MemoryUtil.memUTF8(text, false);
        ByteBuffer file = MemoryUtil.memUTF8(name);
        ByteBuffer entry = MemoryUtil.memUTF8("main");
        int stage = shaderc_compute_shader;
        long result = shaderc_compile_into_spv(compiler, source, stage, file, entry, options);
        try {
            if (shaderc_result_get_compilation_status(result)
                    != shaderc_compilation_status_success) {
                throw new IllegalStateException(
                        name + " does not compile:\n" + shaderc_result_get_error_message(result));
            }
            ByteBuffer code = shaderc_result_get_bytes(result);
            byte[] bytes = new byte[code.remaining()];
            code.get(bytes);
            return bytes;
        } finally {
            shaderc_result_release(result);
            MemoryUtil.memFree(entry);
            MemoryUtil.memFree(file);
            MemoryUtil.memFree(source);
            shaderc_compile_options_release(options);
            shaderc_compiler_release(compiler);
        }
    }
}
