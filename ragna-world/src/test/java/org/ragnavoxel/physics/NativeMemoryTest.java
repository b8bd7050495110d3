package org.ragnavoxel.physics;

import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.ragnavoxel.testing.ChildJvm;

class NativeMemoryTest {
    /** A tile here takes about 50 KiB, so 3,000 that leak would take 150 MiB. */
    @Test
    @EnabledOnOs(value = OS.LINUX, disabledReason = "It reads /proc")
    void staysLevelOverThreeThousandRebuilds() throws Exception {
        // A fixed heap that is touched at the start, and one compiler, keep the JVM itself level.
        String flags =
                "-Xms128m -Xmx128m -XX:+AlwaysPreTouch -XX:+UseSerialGC -XX:TieredStopAtLevel=1";
        List<String> printed = ChildJvm.run(ChildJvm.of(ColliderChurn.class, flags));
        assertFalse(printed.toString().contains("PhysX"), printed::toString);
        assertTrue(Long.parseLong(printed.getLast()) < 8 * 1024, printed::toString);
    }
}
