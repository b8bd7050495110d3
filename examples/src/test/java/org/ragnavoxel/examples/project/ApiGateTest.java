package org.ragnavoxel.examples.project;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.net.URI;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import javax.tools.SimpleJavaFileObject;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.opentest4j.TestAbortedException;
import org.ragnavoxel.examples.Processes;

/** What {@link ReleaseTest} refuses and lets pass, on a library of one file. */
class ApiGateTest {
    private static final String LIBRARY =
            """
            package mine;
            public class Mine {
                public Mine(int seed) {}
                public static Mine open() { return null; }
                public void dig(int depth) {}
                public Cart cart() { return null; }
                public void shore() {}
                protected void onCollapse() {}
                public static class Cart { public void push() {} public void depth() {} }
                public static class Lamp { public void light() {} }
                public static class Spare { public void push() {} }
                public enum Ore { TIN, GOLD }
            }
            """;

    private static final String DOCS =
            """
            `new Mine(seed)` or `Mine.open()` starts one, and `onCollapse()` hears its end.

            | Call | Does |
            |---|---|
            | `dig(depth)` | Finds `TIN` |
            | `cart().push()`, `light()` | Move and see |
            """;

    @TempDir Path folder;

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            textBlock =
                    """
                    void dig(      | void delve(      | Mine.dig(int)
                    public void dig| void dig         | Mine.dig(int)
                    dig(int depth) | dig(String depth)| Mine.dig(int)
                    Mine(int seed) | Mine()           | Mine.<init>(int)
                    static Mine    | Mine             | Mine.open()
                    onCollapse     | onEnd            | Mine.onCollapse()
                    Cart cart      | Object cart      | Mine.cart()
                    Cart { public void push | Cart { public void pull | Cart.push()
                    class Lamp     | class Torch      | mine.Mine.Lamp
                    TIN            | LEAD             | Ore.TIN
                    """)
    void aShownNameThatIsGoneOrChangedIsReported(String before, String after, String reported) {
        List<String> missing = missing(before, after, Set.of());
        assertEquals(1, missing.size(), missing::toString);
        assertTrue(missing.getFirst().contains(reported), missing::toString);
    }

    @ParameterizedTest
    @CsvSource({
        "shore, prop",
        "GOLD, IRON",
        "class Spare, class Extra",
        "void depth, void width",
        "void dig(int depth) {}, int dig(long depth) { return 0; }"
    })
    void whatIsNotShownOrBreaksNoCallMayChange(String before, String after) {
        assertEquals(List.of(), missing(before, after, Set.of()));
    }

    @Test
    void aBreakWithAnUpgradeStepPasses() {
        assertEquals(List.of(), missing("void dig(", "void delve(", Set.of("Mine.dig")));
    }

    @Test
    void aCopyWithoutHistorySaysSo() {
        var said =
                assertThrows(
                        TestAbortedException.class, () -> Release.unpack(folder, "abc1", folder));
        assertTrue(said.getMessage().contains("this copy has no history"), said::getMessage);
    }

    @Test
    void aCommitThatAFullCloneLacksIsAnError() throws Exception {
        Processes.run(new ProcessBuilder("git", "init", "-q"), folder);
        var said = assertThrows(AssertionError.class, () -> Release.unpack(folder, "abc1", folder));
        assertTrue(said.getMessage().contains("abc1, which this checkout lacks"), said::getMessage);
    }

    private List<String> missing(String before, String after, Set<String> announced) {
        assertTrue(LIBRARY.contains(before));
        List<Page> pages = List.of(new Page(folder.resolve("mine.md"), DOCS));
        return new ShownApi(api(LIBRARY), List.of("mine"), pages)
                .missingFrom(api(LIBRARY.replace(before, after)), announced);
    }

    private Api api(String source) {
        var file = SimpleJavaFileObject.forSource(URI.create("text:///mine/Mine.java"), source);
        return new Api(List.of(file), folder.toString());
    }
}
