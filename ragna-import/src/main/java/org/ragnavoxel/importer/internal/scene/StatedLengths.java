package org.ragnavoxel.importer.internal.scene;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Finds PLY and STL files that are cut short, of which Assimp would make up or drop the rest. */
final class StatedLengths {
    private static final Pattern HEADER_END = Pattern.compile("end_header[ \t]*(\r\n|\n|\r)");
    private static final int MAX_HEADER = 1 << 20;

    /** A list has a count of so many bytes before its items; any other property has 0. */
    private record Property(int countBytes, int itemBytes) {}

    private record Element(long count, List<Property> properties) {}

    private StatedLengths() {}

    static void checkStl(byte[] file) throws IOException {
        ByteBuffer in = ByteBuffer.wrap(file).order(ByteOrder.LITTLE_ENDIAN);
        boolean binary = file.length >= 84 && 84 + 50L * in.getInt(80) == file.length;
        int tail = Math.min(file.length, 4096);
        String end =
                new String(file, file.length - tail, tail, ISO_8859_1).toLowerCase(Locale.ROOT);
        if (!binary && end.lastIndexOf("endsolid") <= end.lastIndexOf("endfacet")) {
            throw new IOException("it is cut short, or is no STL file");
        }
    }

    /** Also renames, in place, the colours that some scanners write and Assimp passes over. */
    static void checkPly(byte[] file) throws IOException {
        String start = new String(file, 0, Math.min(file.length, MAX_HEADER), ISO_8859_1);
        Matcher end = HEADER_END.matcher(start);
        if (!end.find()) {
            throw new IOException("it is cut short, or is no PLY file");
        }
        String header = start.substring(0, end.start());
        List<Element> elements = elementsOf(header);
        ByteBuffer body = ByteBuffer.wrap(file).position(end.end());
        body.order(header.contains("binary_big") ? ByteOrder.BIG_ENDIAN : ByteOrder.LITTLE_ENDIAN);
        boolean whole =
                header.contains("format binary")
                        ? holds(body, elements)
                        : linesOf(body) >= elements.stream().mapToDouble(Element::count).sum();
        if (!whole) {
            throw new IOException("it is cut short: it lacks elements that its header counts");
        }
        if (!header.contains("element material") && !header.contains(" red")) {
            byte[] renamed = header.replace(" diffuse_", " ".repeat(9)).getBytes(ISO_8859_1);
            System.arraycopy(renamed, 0, file, 0, renamed.length);
        }
    }

    private static List<Element> elementsOf(String header) throws IOException {
        List<Element> elements = new ArrayList<>();
        for (String line : header.lines().toList()) {
            String[] words = line.strip().split("\\s+", -1);
            if (words[0].equals("element")) {
                if (words.length < 3 || !words[2].matches("\\d{1,18}")) {
                    throw new IOException("it is damaged: an element has no count");
                }
                elements.add(new Element(Long.parseLong(words[2]), new ArrayList<>()));
            } else if (words[0].equals("property") && words.length > 2 && !elements.isEmpty()) {
                boolean list = words[1].equals("list") && words.length > 3;
                elements.getLast()
                        .properties
                        .add(
                                new Property(
                                        list ? bytesOf(words[2]) : 0,
                                        bytesOf(words[list ? 3 : 1])));
            }
        }
        return elements;
    }

    private static int bytesOf(String type) {
        return switch (type) {
            case "char", "uchar", "int8", "uint8" -> 1;
            case "short", "ushort", "int16", "uint16" -> 2;
            case "double", "float64" -> 8;
            default -> 4;
        };
    }

    private static boolean holds(ByteBuffer body, List<Element> elements) {
        for (Element element : elements) {
            for (long i = 0; i < element.count && !element.properties.isEmpty(); i++) {
                for (Property property : element.properties) {
                    if (body.remaining() < property.countBytes) {
                        return false;
                    }
                    long items =
                            switch (property.countBytes) {
                                case 0 -> 1;
                                case 1 -> body.get() & 255;
                                case 2 -> body.getChar();
                                default -> Integer.toUnsignedLong(body.getInt());
                            };
                    if (items * property.itemBytes > body.remaining()) {
                        return false;
                    }
                    body.position(body.position() + (int) items * property.itemBytes);
                }
            }
        }
        return true;
    }

    /** Counts those that are not empty. */
    private static long linesOf(ByteBuffer body) {
        long lines = 0;
        for (boolean atStart = true; body.hasRemaining(); ) {
            byte next = body.get();
            boolean ends = next == '\n' || next == '\r';
            lines += atStart && !ends ? 1 : 0;
            atStart = ends;
        }
        return lines;
    }
}
