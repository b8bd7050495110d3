package org.ragnavoxel.bench.harness;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.results.RunResult;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.format.OutputFormat;
import org.openjdk.jmh.runner.format.OutputFormatFactory;
import org.openjdk.jmh.runner.options.ChainedOptionsBuilder;
import org.openjdk.jmh.runner.options.Options;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.runner.options.TimeValue;
import org.openjdk.jmh.runner.options.VerboseMode;
import org.openjdk.jmh.util.Statistics;

/**
 * Times one JMH benchmark in JVMs of its own, and gives the median of the iterations in nanoseconds
 * a call. The JVMs have the collector that games are run with; JAVA_OPTS adds flags.
 */
public final class Jmh {
    private static final List<String> FLAGS =
            List.of(
                    "-XX:+UseZGC",
                    "-XX:+UseCompactObjectHeaders",
                    "-XX:+AlwaysPreTouch",
                    "--enable-native-access=ALL-UNNAMED",
                    "--sun-misc-unsafe-memory-access=allow");

    private final ChainedOptionsBuilder options = new OptionsBuilder();
    private final String name;
    private Mode mode = Mode.AverageTime;
    private boolean vectorModule = true;
    private int heapGiB = 2;

    public Jmh(Class<?> type, String method, boolean quick) {
        name = type.getName() + "." + method;
        options.include(Pattern.quote(name) + "$")
                .timeUnit(TimeUnit.NANOSECONDS)
                .forks(quick ? 1 : 3)
                .warmupIterations(5)
                .warmupTime(TimeValue.milliseconds(quick ? 300 : 600))
                .measurementIterations(quick ? 7 : 11)
                .measurementTime(TimeValue.milliseconds(quick ? 150 : 400))
                .shouldFailOnError(true);
    }

    /** Sets a {@code @Param} field. */
    public Jmh with(String parameter, Object value) {
        options.param(parameter, value.toString());
        return this;
    }

    /** Makes each iteration one call, for long work that needs a fresh set-up. */
    public Jmh singleShots() {
        mode = Mode.SingleShotTime;
        return this;
    }

    /** Times each of the first calls in a new JVM, with no warm-up. */
    public Jmh firstCalls(int count) {
        options.warmupIterations(0).measurementIterations(count);
        return singleShots();
    }

    public Jmh withHeapGiB(int size) {
        heapGiB = size;
        return this;
    }

    public Jmh withoutVectorModule() {
        vectorModule = false;
        return this;
    }

    /** The flags of a benchmark's JVM. */
    static List<String> jvmFlags(int heapGiB, boolean vectorModule) {
        List<String> flags = new ArrayList<>(FLAGS);
        flags.addAll(List.of("-Xms" + heapGiB + "g", "-Xmx" + heapGiB + "g"));
        if (vectorModule) {
            flags.add("--add-modules=jdk.incubator.vector");
        }
        Pattern.compile("\\s+")
                .splitAsStream(System.getenv().getOrDefault("JAVA_OPTS", ""))
                .filter(flag -> !flag.isEmpty())
                .forEach(flags::add);
        return flags;
    }

    Options options() {
        List<String> flags = jvmFlags(heapGiB, vectorModule);
        // Set once: JMH adds each mode to the earlier ones, and would run them all.
        return options.mode(mode).jvmArgs(flags.toArray(String[]::new)).build();
    }

    public double nanos() {
        return statistics().getPercentile(50);
    }

    /** The iterations' times, in nanoseconds a call. */
    public Statistics statistics() {
        ByteArrayOutputStream log = new ByteArrayOutputStream();
        OutputFormat format =
                OutputFormatFactory.createFormatInstance(
                        new PrintStream(log, true, UTF_8), VerboseMode.NORMAL);
        try {
            RunResult result = new Runner(options(), format).runSingle();
            return result.getPrimaryResult().getStatistics();
        } catch (RunnerException failure) {
            throw new IllegalStateException(name + " failed:\n" + log.toString(UTF_8), failure);
        }
    }
}
