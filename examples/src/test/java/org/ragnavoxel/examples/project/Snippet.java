package org.ragnavoxel.examples.project;

import static java.util.stream.Collectors.joining;

import com.sun.source.util.JavacTask;
import java.io.IOException;
import java.net.URI;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import javax.tools.DiagnosticCollector;
import javax.tools.JavaFileObject;
import javax.tools.SimpleJavaFileObject;
import javax.tools.ToolProvider;

/**
 * A Java block of the docs as a source file, with each line where the page has it. A block with
 * imports is a whole file. Any other is given the API's imports, and is a class, or else members or
 * statements of a subclass of {@link Given}.
 */
final class Snippet extends SimpleJavaFileObject {
    private static final Pattern TYPE =
            Pattern.compile("(?m)^public (?:final )?(?:class|record|interface|enum) (\\w+)");

    private static final String OTHER_IMPORTS =
            "import module java.base; import org.joml.*; import java.lang.Math;"
                    + "import java.lang.Runtime; import java.util.Random;";

    private final Page.Block block;
    private final String source;

    private Snippet(Page.Block block, String className, String before, String after) {
        super(URI.create("page:///" + className + ".java"), Kind.SOURCE);
        this.block = block;
        source = before + "\n".repeat(block.line() - 1) + block.code() + after;
    }

    /**
     * Returns the blocks of some pages, given the packages of the API. The {@link Tutorial}'s are
     * left out, since they compile only together.
     */
    static List<Snippet> allIn(List<Page> pages, List<String> packages) throws IOException {
        String imports =
                packages.stream().map(name -> "import " + name + ".*;").collect(joining())
                        + OTHER_IMPORTS;
        List<Snippet> snippets = new ArrayList<>();
        for (Page page : pages) {
            if (Tutorial.is(page)) {
                continue;
            }
            for (Page.Block block : page.blocks("java")) {
                snippets.add(of(block, snippets.size(), imports));
            }
        }
        return snippets;
    }

    /** Makes a source whose names clash with those of no other number. */
    private static Snippet of(Page.Block block, int number, String imports) throws IOException {
        String code = block.code();
        var type = TYPE.matcher(code);
        boolean named = type.find();
        String name = named ? type.group(1) : "Block" + number;
        if (code.startsWith("import ")) {
            return new Snippet(block, name, named ? "package block" + number + ";" : "", "");
        }
        if (named) {
            return new Snippet(block, name, "package block" + number + ";" + imports, "");
        }
        String head =
                "package %s; %s class %s extends Given {"
                        .formatted(Given.class.getPackageName(), imports, name);
        var statements = new Snippet(block, name, head + "void block() throws Exception {", "}}");
        return statements.parses() ? statements : new Snippet(block, name, head, "}");
    }

    @Override
    public String getCharContent(boolean ignoreEncodingErrors) {
        return source;
    }

    @Override
    public String getName() {
        return block.page().file().toString();
    }

    private boolean parses() throws IOException {
        var errors = new DiagnosticCollector<JavaFileObject>();
        var task =
                ToolProvider.getSystemJavaCompiler()
                        .getTask(null, null, errors, null, null, List.of(this));
        ((JavacTask) task).parse();
        return errors.getDiagnostics().isEmpty();
    }
}
