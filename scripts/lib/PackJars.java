import java.io.BufferedOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import java.util.zip.ZipOutputStream;

/**
 * {@code java PackJars.java FOLDER JAR...} copies jars for a bundle. It leaves out the native
 * libraries of other platforms and second entries of one name, and stores the rest uncompressed,
 * which the archive then packs far better and the JVM loads sooner.
 */
public class PackJars {
    private static final Pattern LIBRARY =
            Pattern.compile(".*\\.(so(\\.[0-9.]+)?|dll|dylib|jnilib)");
    private static final Pattern SIGNATURE = Pattern.compile("META-INF/[^/]*\\.(SF|RSA|DSA|EC)");
    private static final LocalDateTime FIXED_TIME = LocalDateTime.of(2020, 1, 1, 0, 0);

    /** The words that paths and the names of jars use for each system. */
    private static final List<Pattern> SYSTEMS =
            words("linux", "mac|macos|osx|darwin", "win|windows", "freebsd", "aix", "android");

    /** The same for processors. Some jars mean 64 bits by a plain "arm". */
    private static final List<Pattern> PROCESSORS =
            words(
                    "x64|amd64|x86_64|x86-64",
                    "arm64|aarch64|arm",
                    "x86(?![-_]64)|i386",
                    "arm32",
                    "ppc64",
                    "ppc64le",
                    "riscv64",
                    "s390x",
                    "mips64",
                    "loongarch64");

    public static void main(String[] args) throws IOException {
        for (int i = 1; i < args.length; i++) {
            Path jar = Path.of(args[i]);
            pack(jar, Path.of(args[0]).resolve(jar.getFileName()));
        }
    }

    private static void pack(Path from, Path to) throws IOException {
        try (var jar = new ZipFile(from.toFile())) {
            List<ZipEntry> kept = entriesToKeep(jar, from.getFileName().toString());
            boolean ofNatives = from.getFileName().toString().contains("-natives-");
            if (ofNatives && kept.stream().noneMatch(PackJars::isLibrary)) {
                return;
            }
            var file = new BufferedOutputStream(Files.newOutputStream(to));
            try (var out = new ZipOutputStream(file)) {
                for (ZipEntry entry : kept) {
                    var stored = new ZipEntry(entry.getName());
                    stored.setMethod(ZipEntry.STORED);
                    stored.setSize(entry.getSize());
                    stored.setCrc(entry.getCrc());
                    stored.setTimeLocal(FIXED_TIME);
                    out.putNextEntry(stored);
                    jar.getInputStream(entry).transferTo(out);
                }
            }
        }
    }

    private static List<ZipEntry> entriesToKeep(ZipFile jar, String jarName) {
        var kept = new LinkedHashMap<String, ZipEntry>();
        jar.stream()
                .filter(entry -> !SIGNATURE.matcher(entry.getName()).matches())
                .filter(entry -> !isLibrary(entry) || !isForeign(jarName + "/" + entry.getName()))
                .forEach(entry -> kept.put(entry.getName(), jar.getEntry(entry.getName())));
        return List.copyOf(kept.values());
    }

    private static boolean isLibrary(ZipEntry entry) {
        return LIBRARY.matcher(entry.getName()).matches();
    }

    private static boolean isForeign(String path) {
        String system = System.getProperty("os.name");
        String ending =
                system.startsWith("Windows") ? ".dll" : system.startsWith("Mac") ? ".dylib" : ".so";
        return !path.replace(".jnilib", ".dylib").contains(ending)
                || namesAnother(SYSTEMS, path, system)
                || namesAnother(PROCESSORS, path, System.getProperty("os.arch"));
    }

    private static boolean namesAnother(List<Pattern> kinds, String path, String ours) {
        String lowerCase = path.toLowerCase(Locale.ROOT);
        return kinds.stream()
                .filter(kind -> !kind.matcher(ours.toLowerCase(Locale.ROOT)).find())
                .anyMatch(kind -> kind.matcher(lowerCase).find());
    }

    private static List<Pattern> words(String... alternatives) {
        return List.of(alternatives).stream()
                .map(words -> Pattern.compile("(?<![a-z0-9])(" + words + ")(?![a-z0-9])"))
                .toList();
    }
}
