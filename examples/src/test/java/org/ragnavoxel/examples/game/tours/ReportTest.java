package org.ragnavoxel.examples.game.tours;

import static org.junit.jupiter.api.Assertions.assertEquals;

import org.junit.jupiter.api.Test;

class ReportTest {
    @Test
    void itIsJsonWithPercentilesByRank() {
        var series = new Series();
        for (int i = 5000; i > 0; i--) {
            series.add(i / 8.0);
        }
        String json =
                new Report()
                        .put("device", "A \"B\"\\")
                        .put("quads", 12_000_000)
                        .put("ms", series)
                        .put("none", new Series())
                        .toString();
        assertEquals(
                """
                {
                  "device": "A \\u0022B\\u0022\\u005c",
                  "quads": 12000000,
                  "ms": {"p50": 312.5, "p99": 618.75, "max": 625},
                  "none": {"p50": null, "p99": null, "max": null}
                }
                """,
                json);
    }
}
