package org.ragnavoxel.streaming;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.ragnavoxel.core.internal.os.ThreadPriority;
import org.ragnavoxel.testing.ChildJvm;

@EnabledOnOs(value = OS.LINUX, disabledReason = "It reads /proc")
class CompilerPriorityTest {
    private static final int COMPILERS = 2;

    @Test
    @Timeout(120)
    void theCompilersAloneAreLoweredAndOnlyOnceThatIsAllowed() throws Exception {
        String flags =
                "-XX:CICompilerCount=" + COMPILERS + " -XX:-UseDynamicNumberOfCompilerThreads";
        List<String> lines = ChildJvm.run(ChildJvm.of(Child.class, flags));
        int usual = Integer.parseInt(lines.getLast());
        int low = Math.min(usual + 10, 19);
        assertEquals(
                List.of(List.of(usual, usual).toString(), List.of(low, low).toString()),
                lines.subList(lines.size() - 3, lines.size() - 1));
    }

    static final class Child {
        private Child() {}

        public static void main(String[] arguments) throws IOException {
            // A thread sets its name once it runs.
            while (niceOfCompilers().size() < COMPILERS) {
                Thread.onSpinWait();
            }
            ThreadPriority.lowerCompilers();
            System.out.println(niceOfCompilers());
            ThreadPriority.allowLoweringCompilers();
            ThreadPriority.lowerCompilers();
            System.out.println(niceOfCompilers());
            System.out.println(niceIn(Files.readString(Path.of("/proc/thread-self/stat"))));
        }

        private static List<Integer> niceOfCompilers() throws IOException {
            List<Integer> values = new ArrayList<>();
            try (Stream<Path> threads = Files.list(Path.of("/proc/self/task"))) {
                for (Path thread : threads.toList()) {
                    try {
                        String stat = Files.readString(thread.resolve("stat"));
                        if (stat.contains("Compiler")) {
                            values.add(niceIn(stat));
                        }
                    } catch (IOException _) {
                        // Some other thread has ended.
                    }
                }
            }
            return values;
        }

        private static int niceIn(String stat) {
            return Integer.parseInt(stat.substring(stat.lastIndexOf(')') + 2).split(" ", -1)[16]);
        }
    }
}
