package org.ragnavoxel.net.internal.text;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import java.util.List;
import org.junit.jupiter.api.Test;

class PlainTextTest {
    @Test
    void textLosesAllThatCouldSteerAScreenOrALog() {
        assertEquals(
                "[2Ja b  c d",
                PlainText.clean("\u001B[2Ja\nb\r\nc\u2028d\u0000\u009B\u202E\u2066\uD800", 100));
        assertEquals("e" + "\u0301".repeat(4), PlainText.clean("e" + "\u0301".repeat(90), 100));
        assertEquals("😀😀", PlainText.clean("😀😀😀", 2));
        for (String kept : List.of("<b>%s ${x}</b>", "日本語", "می\u200Cخواهم", "👩\u200D🚀")) {
            assertEquals(kept, PlainText.clean(kept, 100));
        }
    }

    @Test
    void aNameIsVisibleAndPlain() {
        for (String bad :
                List.of(
                        "",
                        " ",
                        "...",
                        "\u3164",
                        "\u200D",
                        "A\u202Eda",
                        "A\nda",
                        "\u001B[1mAda",
                        "x".repeat(33))) {
            assertThrows(IllegalArgumentException.class, () -> PlayerNames.require(bad), bad);
        }
        assertEquals("Zoé", PlayerNames.require(" Zoe\u0301 "));
        assertEquals("田中 太郎", PlayerNames.require("田中\u3000太郎"));
        List<String> names =
                List.of(
                        "Ada", "Ben", "Bot 1", "Bot 2", "Bot 10", "Bot 11", "Иван", "かき", "がき",
                        "田中");
        assertEquals(names.size(), names.stream().map(PlayerNames::skeleton).distinct().count());
    }
}
