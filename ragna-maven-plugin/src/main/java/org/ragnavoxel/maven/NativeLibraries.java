package org.ragnavoxel.maven;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.ragnavoxel.maven.Platform.Os;
import org.ragnavoxel.maven.Platform.Processor;

/** Tells which platform a native library is for by its header, since no two jars name it alike. */
final class NativeLibraries {
    /** Enough of a file's start for any header. */
    static final int HEADER_BYTES = 4096;

    private static final Pattern NAME = Pattern.compile(".*\\.(so(\\.[0-9.]+)?|dll|dylib|jnilib)");

    private static final int ELF = 0x464C457F;
    private static final int ELF_ABI_SYSTEM_V = 0;
    private static final int ELF_ABI_LINUX = 3;
    private static final int MACH_O_64 = 0xFEEDFACF;
    private static final int MACH_O_UNIVERSAL = 0xBEBAFECA;
    private static final int UNIVERSAL_ENTRY_BYTES = 20;
    private static final short DOS = 0x5A4D;

    private NativeLibraries() {}

    static boolean isLibrary(String fileName) {
        return NAME.matcher(fileName).matches();
    }

    static boolean runsOn(byte[] start, Platform platform) {
        ByteBuffer header = ByteBuffer.wrap(start).order(ByteOrder.LITTLE_ENDIAN);
        boolean arm = platform.processor() == Processor.ARM64;
        try {
            return switch (platform.os()) {
                case Os.LINUX -> isElf(header, arm ? 183 : 62);
                case Os.WINDOWS -> isPe(header, arm ? 0xAA64 : 0x8664);
                case Os.MACOS -> isMachO(header, arm ? 0x0100000C : 0x01000007);
            };
        } catch (IndexOutOfBoundsException _) {
            return false;
        }
    }

    private static boolean isElf(ByteBuffer header, int machine) {
        int abi = header.get(7);
        return header.getInt(0) == ELF
                && (abi == ELF_ABI_SYSTEM_V || abi == ELF_ABI_LINUX)
                && header.getShort(18) == machine;
    }

    private static boolean isPe(ByteBuffer header, int machine) {
        return header.getShort(0) == DOS && header.getChar(header.getInt(0x3C) + 4) == machine;
    }

    private static boolean isMachO(ByteBuffer header, int cpu) {
        if (header.getInt(0) != MACH_O_UNIVERSAL) {
            return header.getInt(0) == MACH_O_64 && header.getInt(4) == cpu;
        }
        header.order(ByteOrder.BIG_ENDIAN);
        return IntStream.range(0, header.getInt(4))
                .anyMatch(slice -> header.getInt(8 + UNIVERSAL_ENTRY_BYTES * slice) == cpu);
    }
}
