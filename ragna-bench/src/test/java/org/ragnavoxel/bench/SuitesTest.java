package org.ragnavoxel.bench;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.ragnavoxel.bench.harness.Report;

class SuitesTest {
    @TestFactory
    Stream<DynamicTest> allSidesDoTheSameWork() {
        return Main.SUITES.entrySet().stream()
                .map(suite -> DynamicTest.dynamicTest(suite.getKey(), suite.getValue()::check));
    }

    @Test
    void aReportShowsOnlyTheResultsThatWereAskedFor() {
        Report report = new Report(List.of("a.b", "a.typo"));
        report.add("a.b", "ns", 2, "peer", 5);
        report.add("a.c", "ns", 2, "peer", 5);
        assertTrue(report.text().endsWith("\n\nratio a.b 2.500\n"), report.text());
        assertEquals(List.of("a.typo"), report.missing());
    }

    @Test
    void aRatioIsThePeersTimeOverOurs() {
        Report report = new Report();
        report.add("a.b", "ns", 2, "peer", 5, 3);
        assertTrue(report.text().endsWith("3.0 missed\n\nratio a.b 2.500\n"), report.text());
    }
}
