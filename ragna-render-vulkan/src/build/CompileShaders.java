import static org.lwjgl.util.shaderc.Shaderc.*;

import java.io.IOException;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.IntBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.lwjgl.Version;
import org.lwjgl.system.MemoryUtil;

/**
 * Compiles GLSL to SPIR-V, and writes down what each shader uses and how the frame's constants are
 * laid out. Arguments: the source folder, the output folder, a folder for stamps.
 */
public final class CompileShaders {
    /** The classes whose public numbers and enum constants become macros, by the macros' prefix. */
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
                    Map.entry("PACKED_", "org.ragnavoxel.occupancy.internal.SectionVolume"),
                    Map.entry("IDS_", "org.ragnavoxel.occupancy.internal.CellIds"),
                    Map.entry("EMITTERS_", "org.ragnavoxel.occupancy.internal.Emitters"),
                    Map.entry("GRID_", "org.ragnavoxel.vulkan.internal.section.LightGrid"),
                    Map.entry("CHANGES_", "org.ragnavoxel.vulkan.internal.section.LightChanges"),
                    Map.entry("QUALITY_", "org.ragnavoxel.render.Quality"),
                    Map.entry("EFFECT_", "org.ragnavoxel.render.Effect"),
                    Map.entry("SHAPE_", "org.ragnavoxel.particles.ParticleEffect$Shape"),
                    Map.entry("COLLISION_", "org.ragnavoxel.particles.ParticleEffect$Collision"),
                    Map.entry("VIEW_", "org.ragnavoxel.render.DebugView"),
                    Map.entry("ACTOR_", "org.ragnavoxel.render.internal.ActorSink"),
                    Map.entry("MATERIALS_", "org.ragnavoxel.vulkan.internal.section.MaterialTable"),
                    Map.entry("TABLE_", "org.ragnavoxel.vulkan.internal.section.SectionTable"),
                    Map.entry("VOLUME_", "org.ragnavoxel.vulkan.internal.section.LightingVolumes"),
                    Map.entry("DRAW_", "org.ragnavoxel.vulkan.internal.pass.GeometryPass"),
                    Map.entry("GROUP_", "org.ragnavoxel.vulkan.internal.pass.WorkGroup"));

    private static final ClassLoader LOADER = CompileShaders.class.getClassLoader();
    private static final String PASSES = "org.ragnavoxel.vulkan.internal.pass.";
    private static final Pattern INCLUDE = Pattern.compile("#include \"(.+)\"");
    private static final Pattern MACRO = Pattern.compile("\\b[A-Z][A-Z0-9_]+\\b");
    private static final Pattern BINDING =
            Pattern.compile("binding = BINDING_(\\w+)[^)]*\\)([^;{]*)");
    private static final Pattern FIELD = Pattern.compile("(float|u?int|[iu]?vec([234])) (\\w+)");

    // From the SPIR-V specification.
    private static final int HEADER_WORDS = 5;
    private static final int OP_DECORATE = 71;
    private static final int SPEC_ID = 1;
    private static final int BINDING_NUMBER = 33;

    public static void main(String[] args) throws Exception {
        Path sources = Path.of(args[0]);
        Path output = Files.createDirectories(Path.of(args[1]));
        Path stamp = Files.createDirectories(Path.of(args[2])).resolve("hashes");
        List<String> compiled = Files.exists(stamp) ? Files.readAllLines(stamp) : List.of();
        Map<String, String> macros = macros();
        List<String> hashes = new ArrayList<>();
        StringBuilder uses = new StringBuilder();
        for (String name : namesIn(sources, ".comp")) {
            String body = expand(sources.resolve(name + ".comp"), new HashSet<>());
            List<String> bindings = bindingsOf(body);
            String text = preamble(body, macros, bindings) + body;
            byte[] inputs = (Version.getVersion() + text).getBytes(StandardCharsets.UTF_8);
            hashes.add(
                    HexFormat.of().formatHex(MessageDigest.getInstance("SHA-256").digest(inputs)));
            Path spirv = output.resolve(name + ".comp.spv");
            if (!compiled.contains(hashes.getLast()) || !Files.exists(spirv)) {
                byte[] code = compile(name + ".comp", text);
                Files.deleteIfExists(stamp);
                Files.write(spirv, code);
            }
            uses.append(name).append(usesOf(Files.readAllBytes(spirv), bindings)).append('\n');
        }
        Files.writeString(output.resolve("shaders.txt"), uses);
        Files.writeString(output.resolve("frame.txt"), frameLayout(sources.resolve("frame.glsl")));
        Files.write(stamp, hashes);
    }

    private static List<String> namesIn(Path folder, String ending) throws IOException {
        try (Stream<Path> files = Files.list(folder)) {
            return files.map(file -> file.getFileName().toString())
                    .filter(name -> name.endsWith(ending))
                    .map(name -> name.substring(0, name.length() - ending.length()))
                    .sorted()
                    .toList();
        }
    }

    /** A public pass needs no entry above: {@code FooPass.BAR} is {@code FOO_PASS_BAR}. */
    private static Map<String, String> macros() throws Exception {
        String anyPass = PASSES.replace('.', '/') + "Pass.class";
        Path passes = Path.of(LOADER.getResource(anyPass).toURI()).getParent();
        Map<String, String> classes = new HashMap<>(CONSTANTS);
        for (String name : namesIn(passes, "Pass.class")) {
            String words = name.replaceAll("(?<=.)(?=[A-Z])", "_").toUpperCase(Locale.ROOT);
            classes.put(words + "_PASS_", PASSES + name + "Pass");
        }
        Map<String, String> values = new HashMap<>();
        for (Map.Entry<String, String> source : classes.entrySet()) {
            Class<?> type = Class.forName(source.getValue(), false, LOADER);
            for (Field field : type.getFields()) {
                if (Modifier.isStatic(field.getModifiers()) && field.canAccess(null)) {
                    String name = source.getKey() + field.getName();
                    switch (field.get(null)) {
                        case Number value -> values.put(name, value.toString());
                        case Enum<?> value -> values.put(name, Integer.toString(value.ordinal()));
                        default -> {}
                    }
                }
            }
        }
        return values;
    }

    /** Returns "NAME:kind" for each binding that a shader declares, at its number. */
    private static List<String> bindingsOf(String body) {
        return BINDING.matcher(body)
                .results()
                .map(found -> found.group(1) + ":" + kindOf(found.group(2)))
                .distinct()
                .toList();
    }

    private static String kindOf(String declaration) {
        return declaration.matches("(?s).*\\bbuffer\\b.*")
                ? "BUFFER"
                : declaration.contains("sampler2D")
                        ? "SAMPLER"
                        : declaration.contains("image2D") ? "IMAGE" : "UNIFORM";
    }

    /** Defines only what the shader names, so that a new constant recompiles no other. */
    private static String preamble(String body, Map<String, String> macros, List<String> bindings) {
        StringBuilder text =
                new StringBuilder(
                        """
                        #version 460
                        #extension GL_GOOGLE_cpp_style_line_directive : require
                        #extension GL_EXT_buffer_reference : require
                        #extension GL_EXT_buffer_reference_uvec2 : require
                        """);
        for (int number = 0; number < bindings.size(); number++) {
            text.append("#define BINDING_" + bindings.get(number).split(":")[0] + " " + number);
            text.append('\n');
        }
        StringBuilder switches = new StringBuilder();
        for (String name :
                new TreeSet<>(MACRO.matcher(body).results().map(MatchResult::group).toList())) {
            String value = macros.get(name);
            if (value != null && name.startsWith("EFFECT_")) {
                int id = 1 + Integer.parseInt(value);
                switches.append("layout(constant_id = " + id + ") const bool " + name);
                switches.append(" = false; ");
            } else if (value != null) {
                text.append("#define " + name + " " + value + "\n");
            }
        }
        return text + "#define SWITCHES " + switches + "\n";
    }

    /** Returns the mask of specialisation constants, and the bindings, that the optimiser kept. */
    private static String usesOf(byte[] spirv, List<String> bindings) {
        IntBuffer words = ByteBuffer.wrap(spirv).order(ByteOrder.nativeOrder()).asIntBuffer();
        int constants = 0;
        Map<Integer, String> used = new TreeMap<>();
        for (int at = HEADER_WORDS; at < words.limit(); at += words.get(at) >>> 16) {
            if ((words.get(at) & 0xFFFF) == OP_DECORATE && words.get(at + 2) == SPEC_ID) {
                constants |= 1 << words.get(at + 3);
            } else if ((words.get(at) & 0xFFFF) == OP_DECORATE
                    && words.get(at + 2) == BINDING_NUMBER) {
                int number = words.get(at + 3);
                used.put(number, " " + number + ":" + bindings.get(number));
            }
        }
        return " " + constants + String.join("", used.values());
    }

    /** Returns a line "name type offset" for each field of the block Frame, by std140's rules. */
    private static String frameLayout(Path file) throws IOException {
        String text = Files.readString(file).replaceAll("//.*", "");
        int start = text.indexOf('{', text.indexOf("uniform Frame")) + 1;
        StringBuilder layout = new StringBuilder();
        int offset = 0;
        for (String declaration :
                text.substring(start, text.indexOf('}', start)).strip().split(";")) {
            Matcher field = FIELD.matcher(declaration.strip());
            if (!field.matches()) {
                throw new IllegalStateException(
                        "Frame holds only scalars and vectors, not " + declaration.strip());
            }
            int parts = field.group(2) == null ? 1 : Integer.parseInt(field.group(2));
            int alignment = Integer.BYTES * (parts == 3 ? 4 : parts);
            offset = Math.ceilDiv(offset, alignment) * alignment;
            layout.append(field.group(3) + " " + field.group(1) + " " + offset + "\n");
            offset += Integer.BYTES * parts;
        }
        return layout.toString();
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
