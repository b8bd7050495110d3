package org.ragnavoxel.maven;

import java.io.IOException;
import java.lang.classfile.ClassFile;
import java.lang.classfile.attribute.ModuleAttribute;
import java.lang.classfile.attribute.ModuleTargetAttribute;
import java.lang.constant.ModuleDesc;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import java.util.zip.ZipOutputStream;

/** Small jars, native libraries and JDKs. */
final class Samples {
    private Samples() {}

    static Path jar(Path file, Map<String, byte[]> entries) throws IOException {
        Files.createDirectories(file.getParent());
        try (var out = new ZipOutputStream(Files.newOutputStream(file))) {
            for (var entry : new TreeMap<>(entries).entrySet()) {
                out.putNextEntry(new ZipEntry(entry.getKey()));
                out.write(entry.getValue());
            }
        }
        return file;
    }

    static List<String> entriesOf(Path zip) throws IOException {
        try (var file = new ZipFile(zip.toFile())) {
            return file.stream().map(ZipEntry::getName).toList();
        }
    }

    /** Makes a JDK's folder that holds the descriptor of one module. */
    static Path jdk(Path folder, String platform) throws IOException {
        byte[] descriptor =
                ClassFile.of()
                        .buildModule(
                                ModuleAttribute.of(ModuleDesc.of("java.base"), _ -> {}),
                                builder -> builder.with(ModuleTargetAttribute.of(platform)));
        jar(
                folder.resolve("jmods/java.base.jmod"),
                Map.of("classes/module-info.class", descriptor));
        return folder;
    }

    static byte[] elf(int abi, int machine) {
        return header().putInt(0, 0x464C457F).put(7, (byte) abi).putInt(18, machine).array();
    }

    static byte[] pe(int machine) {
        return header().putInt(0, 0x5A4D).putInt(0x3C, 0x80).putInt(0x84, machine).array();
    }

    static byte[] machO(int cpu) {
        return header().putInt(0xFEEDFACF).putInt(cpu).array();
    }

    static byte[] universal(int cpu, int otherCpu) {
        return ByteBuffer.allocate(64)
                .putInt(0xCAFEBABE)
                .putInt(2)
                .putInt(cpu)
                .putInt(28, otherCpu)
                .array();
    }

    private static ByteBuffer header() {
        return ByteBuffer.allocate(256).order(ByteOrder.LITTLE_ENDIAN);
    }
}
