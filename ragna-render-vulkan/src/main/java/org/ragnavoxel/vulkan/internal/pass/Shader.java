package org.ragnavoxel.vulkan.internal.pass;

import static org.lwjgl.vulkan.VK10.VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER;
import static org.lwjgl.vulkan.VK10.VK_DESCRIPTOR_TYPE_STORAGE_BUFFER;
import static org.lwjgl.vulkan.VK10.VK_DESCRIPTOR_TYPE_STORAGE_IMAGE;
import static org.lwjgl.vulkan.VK10.VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER;

import java.util.ArrayList;
import java.util.List;
import org.ragnavoxel.vulkan.internal.device.ShaderFiles;
import org.ragnavoxel.vulkan.internal.device.ShaderNeeds;

/**
 * A compute shader, and what the build has found that it uses.
 *
 * @param index its place in {@link #ALL}
 * @param constants a bit for each specialisation constant: the quality, and above it each effect
 */
record Shader(int index, String name, int constants, List<Binding> bindings) {
    /** The kinds of descriptor. */
    enum Kind {
        UNIFORM(VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER),
        BUFFER(VK_DESCRIPTOR_TYPE_STORAGE_BUFFER),
        SAMPLER(VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER),
        IMAGE(VK_DESCRIPTOR_TYPE_STORAGE_IMAGE);

        final int type;

        Kind(int type) {
            this.type = type;
        }
    }

    /** A descriptor, and the name under which a pass declares its resource. */
    record Binding(int number, String resource, Kind kind) {}

    static final List<Shader> ALL = readAll();

    static Shader named(String name) {
        return ALL.stream()
                .filter(shader -> shader.name.equals(name))
                .findAny()
                .orElseThrow(() -> new IllegalArgumentException("There is no " + name + ".comp"));
    }

    /** Returns what a device must allow the most demanding shader. */
    static ShaderNeeds needs() {
        return new ShaderNeeds(
                most(Kind.UNIFORM),
                most(Kind.BUFFER),
                most(Kind.SAMPLER),
                most(Kind.IMAGE),
                WorkGroup.MOST_THREADS);
    }

    String file() {
        return name + ".comp.spv";
    }

    private static int most(Kind kind) {
        long most = 0;
        for (Shader shader : ALL) {
            most = Math.max(most, shader.bindings.stream().filter(it -> it.kind == kind).count());
        }
        return (int) most;
    }

    private static List<Shader> readAll() {
        List<Shader> all = new ArrayList<>();
        for (List<String> words : ShaderFiles.table("shaders.txt")) {
            List<Binding> bindings = words.stream().skip(2).map(Shader::parse).toList();
            all.add(new Shader(all.size(), words.get(0), Integer.parseInt(words.get(1)), bindings));
        }
        return List.copyOf(all);
    }

    private static Binding parse(String word) {
        String[] parts = word.split(":", -1);
        String resource = parts[1].replaceFirst("_OUT$", "");
        return new Binding(Integer.parseInt(parts[0]), resource, Kind.valueOf(parts[2]));
    }
}
