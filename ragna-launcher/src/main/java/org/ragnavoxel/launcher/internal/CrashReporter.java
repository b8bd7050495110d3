package org.ragnavoxel.launcher.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/**
 * What a JVM starts as it dies in native code, such as a graphics driver's. The one argument is the
 * id of that process.
 */
public final class CrashReporter {
    private CrashReporter() {}

    public static void main(String[] args) throws IOException {
        Launcher.applyJavaOpts();
        long pid = Long.parseLong(args[0]);
        String report = "";
        // The JVM writes to the second folder when it cannot write to the first.
        for (String folder : List.of(".", System.getProperty("java.io.tmpdir"))) {
            Path file = Path.of(folder, "hs_err_pid" + pid + ".log");
            if (report.isEmpty() && Files.isReadable(file)) {
                report = new String(Files.readAllBytes(file), UTF_8);
            }
        }
        String place =
                report.lines()
                        .dropWhile(line -> !line.startsWith("# Problematic frame:"))
                        .skip(1)
                        .findFirst()
                        .map(frame -> " in " + frame.replaceFirst("^# *\\w? +", ""))
                        .orElse("");
        // What follows lists the environment's variables, which a player may not want to send on.
        String summary = report.split("(?m)^-+ +P R O C E S S", 2)[0];
        new Failures(pid).report("It crashed" + place + ".", summary);
    }
}
