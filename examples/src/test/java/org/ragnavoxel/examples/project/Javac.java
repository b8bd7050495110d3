package org.ragnavoxel.examples.project;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.source.util.JavacTask;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import javax.tools.Diagnostic;
import javax.tools.DiagnosticCollector;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileObject;
import javax.tools.ToolProvider;

/** The compiler, in this JVM. */
final class Javac {
    private static final JavaCompiler COMPILER = ToolProvider.getSystemJavaCompiler();

    private Javac() {}

    static List<JavaFileObject> sources(List<Path> files) {
        List<JavaFileObject> sources = new ArrayList<>();
        COMPILER.getStandardFileManager(null, null, UTF_8)
                .getJavaFileObjectsFromPaths(files)
                .forEach(sources::add);
        return sources;
    }

    /** Returns the errors, each with its file and line. */
    static List<String> compile(
            List<? extends JavaFileObject> sources, String classPath, Path output) {
        var found = new DiagnosticCollector<JavaFileObject>();
        var options = List.of("-proc:none", "-d", output.toString(), "-cp", classPath);
        COMPILER.getTask(null, null, found, options, null, sources).call();
        return found.getDiagnostics().stream()
                .filter(one -> one.getKind() == Diagnostic.Kind.ERROR)
                .map(Javac::describe)
                .toList();
    }

    /** Gives access to declarations without compiling any. What does not resolve is ignored. */
    static JavacTask reader(List<? extends JavaFileObject> sources, String classPath) {
        var options = List.of("-proc:none", "-cp", classPath);
        return (JavacTask) COMPILER.getTask(null, null, _ -> {}, options, null, sources);
    }

    private static String describe(Diagnostic<? extends JavaFileObject> error) {
        return "%s:%d: %s"
                .formatted(
                        error.getSource() == null ? "" : error.getSource().getName(),
                        error.getLineNumber(),
                        error.getMessage(Locale.ROOT));
    }
}
