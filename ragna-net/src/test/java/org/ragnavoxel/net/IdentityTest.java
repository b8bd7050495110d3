package org.ragnavoxel.net;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.ragnavoxel.core.internal.os.Disk;

class IdentityTest {
    @TempDir Path folder;

    @Test
    void anIdentityIsMadeOnceAndSurvivesAnEditor() throws IOException {
        Path file = folder.resolve("new/key.pem");
        Identity made = Identity.loadOrCreate(file);
        Files.writeString(file, "\uFEFF" + Files.readString(file).replace("\n", " \r\n"));
        assertEquals(made.certificate(), Identity.loadOrCreate(file).certificate());
        assertEquals(List.of("key.pem"), Disk.names(folder.resolve("new")));
        assertNotEquals(made.fingerprint(), Identity.generate().fingerprint());
    }

    @Test
    @DisabledOnOs(value = OS.WINDOWS, disabledReason = "Needs POSIX permissions")
    void onlyItsOwnerCanReadTheFile() throws IOException {
        Identity.loadOrCreate(folder.resolve("key.pem"));
        assertEquals(
                "rw-------",
                PosixFilePermissions.toString(
                        Files.getPosixFilePermissions(folder.resolve("key.pem"))));
        Files.setPosixFilePermissions(
                folder.resolve("key.pem"), PosixFilePermissions.fromString("rw-r--r--"));
        Identity.loadOrCreate(folder.resolve("key.pem"));
        assertEquals(
                "rw-------",
                PosixFilePermissions.toString(
                        Files.getPosixFilePermissions(folder.resolve("key.pem"))));
    }

    @Test
    void aDamagedFileIsRefusedAndKept() throws IOException {
        Path file = folder.resolve("key.pem");
        Identity.loadOrCreate(file);
        Identity.loadOrCreate(folder.resolve("other.pem"));
        String whole = Files.readString(file);
        String other = Files.readString(folder.resolve("other.pem"));
        int middle = whole.indexOf("-----BEGIN CERT");
        for (String text :
                List.of(
                        "",
                        whole.substring(0, middle + 90),
                        other.substring(0, middle) + whole.substring(middle))) {
            Files.writeString(file, text);
            var refused =
                    assertThrows(UncheckedIOException.class, () -> Identity.loadOrCreate(file));
            assertTrue(refused.getMessage().startsWith(file + " is damaged"), refused.getMessage());
            assertEquals(text, Files.readString(file));
        }
    }

    @Test
    void anAddressIsAHostWithOrWithoutAPort() {
        assertEquals(
                InetSocketAddress.createUnresolved("localhost", ServerSettings.DEFAULT_PORT),
                ClientSettings.builder(" LocalHost ", "Ada").build().server());
        assertEquals(
                InetSocketAddress.createUnresolved("::1", 7),
                ClientSettings.builder("[::1]:7", "Ada").build().server());
        for (String bad :
                List.of(
                        "",
                        "localhost:",
                        "localhost:0",
                        "localhost:70000",
                        "a b",
                        "quic://localhost")) {
            assertThrows(
                    IllegalArgumentException.class, () -> ClientSettings.builder(bad, "Ada"), bad);
        }
    }
}
