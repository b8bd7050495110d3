package org.ragnavoxel.bench.harness;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** {@code java -jar benchmarks.jar}: JMH's own command line, whose JVMs get the suites' flags. */
public final class JmhMain {
    /** Enough for every benchmark. */
    private static final int HEAP_GIB = 4;

    private JmhMain() {}

    public static void main(String[] args) throws IOException {
        org.openjdk.jmh.Main.main(withJvmFlags(List.of(args)).toArray(String[]::new));
    }

    /** A {@code -jvmArgs} of the user's takes the place of the suites' flags. */
    static List<String> withJvmFlags(List<String> args) {
        List<String> all = new ArrayList<>();
        if (args.stream().noneMatch(arg -> arg.matches("--?jvmArgs(=.*)?"))) {
            all.add("-jvmArgs=" + String.join(" ", Jmh.jvmFlags(HEAP_GIB, true)));
        }
        all.addAll(args);
        return all;
    }
}
