package org.ragnavoxel.maven;

import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** The programs of a JDK for this machine. */
record Jdk(Path home) implements Tools {
    @Override
    public String run(String tool, List<String> arguments) throws IOException {
        Path program = home.resolve("bin", Platform.host().program(tool));
        if (!Files.isExecutable(program)) {
            throw new BundleException(home + " has no " + tool + ". A bundle needs a whole JDK.");
        }
        List<String> command = new ArrayList<>(List.of(program.toString()));
        if (!tool.equals("java")) {
            // The tools end too soon to earn back the optimising compiler's time.
            command.addAll(List.of("-J-XX:TieredStopAtLevel=1", "-J-XX:+UseSerialGC"));
        }
        command.addAll(arguments);
        Process process = new ProcessBuilder(command).redirectErrorStream(true).start();
        try (InputStream out = process.getInputStream()) {
            Charset encoding = Charset.forName(System.getProperty("native.encoding"));
            String output = new String(out.readAllBytes(), encoding).strip();
            if (process.onExit().join().exitValue() != 0) {
                throw new BundleException(program + " failed:\n" + output);
            }
            return output;
        } finally {
            process.destroyForcibly();
        }
    }
}
