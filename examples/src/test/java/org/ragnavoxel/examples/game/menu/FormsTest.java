package org.ragnavoxel.examples.game.menu;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What the menus make of typed text. Nothing here listens. */
class FormsTest {
    @TempDir Path data;

    @Test
    void hostingForOtherComputersNeedsASecret() {
        var profile = new Profile(data);
        var refusal =
                assertThrows(
                        IllegalArgumentException.class,
                        () -> HostForm.settings(profile, "Ada", "27440", true, ""));
        assertTrue(String.valueOf(refusal.getMessage()).contains("join secret"));
        assertThrows(
                IllegalArgumentException.class,
                () -> HostForm.settings(profile, "Ada", "70000", false, ""));
        assertTrue(
                HostForm.settings(profile, "Åda", "1234", false, "")
                        .address()
                        .getAddress()
                        .isLoopbackAddress());
        assertEquals("Åda", new Profile(data).get("host", ""));
    }

    @Test
    void aWorldsNameIsThatOfOneFolder() {
        for (String name : List.of("World 1", "x", "Köln v1.2", "console")) {
            assertTrue(Worlds.isName(name), name);
        }
        for (String name :
                List.of("", "..", "../a", "a/b", "a\\b", "C:", "a.", "NUL", "com1.txt", "a\nb")) {
            assertFalse(Worlds.isName(name), name);
        }
    }
}
