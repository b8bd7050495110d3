package org.ragnavoxel.importer.internal.assimp;

import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicBoolean;
import org.lwjgl.assimp.AILogStream;
import org.lwjgl.assimp.AILogStreamCallbackI;
import org.lwjgl.assimp.AIPropertyStore;
import org.lwjgl.assimp.AIScene;
import org.lwjgl.assimp.Assimp;
import org.lwjgl.system.MemoryUtil;

/**
 * The process in which Assimp runs. On a damaged file Assimp may crash, loop or take all memory,
 * and no check beforehand rules that out. It opens no file here, and asks the engine for each.
 */
public final class ReaderMain {
    private ReaderMain() {}

    public static void main(String[] args) throws IOException {
        var in =
                new DataInputStream(
                        new BufferedInputStream(new FileInputStream(FileDescriptor.in)));
        var out =
                new DataOutputStream(
                        new BufferedOutputStream(
                                new FileOutputStream(FileDescriptor.out), 1 << 16));
        var watchdog = new Watchdog(out);
        Thread.ofPlatform().daemon().start(watchdog);
        var files = new FileBridge(in, out, watchdog);
        AIPropertyStore settings = Objects.requireNonNull(Assimp.aiCreatePropertyStore());
        Assimp.aiSetImportPropertyInteger(settings, Assimp.AI_CONFIG_IMPORT_FBX_PRESERVE_PIVOTS, 0);
        var facesLost = new AtomicBoolean();
        watchLog(facesLost);
        while (in.read() == Protocol.BUSY) {
            String name = in.readUTF();
            facesLost.set(false);
            watchdog.begin();
            AIScene scene =
                    Assimp.aiImportFileExWithProperties(
                            name, Assimp.aiProcess_Triangulate, files.io, settings);
            files.clear();
            synchronized (out) {
                if (scene == null) {
                    out.write(Protocol.FAILED);
                    out.writeUTF("%.400s".formatted(Assimp.aiGetErrorString()));
                } else if (facesLost.get()) {
                    out.write(Protocol.FAILED);
                    out.writeUTF("a face has a vertex that is not there");
                } else {
                    out.write(Protocol.SCENE);
                    new SceneWriter(out).write(scene);
                }
                watchdog.end();
                out.flush();
            }
            if (scene != null) {
                Assimp.aiReleaseImport(scene);
            }
        }
    }

    /** Assimp leaves a glTF file's damaged faces out, and says so only in its log. */
    private static void watchLog(AtomicBoolean facesLost) {
        AILogStreamCallbackI listener =
                (line, _) -> {
                    if (MemoryUtil.memASCII(line).contains("faces had out-of-range indices")) {
                        facesLost.set(true);
                    }
                };
        Assimp.aiAttachLogStream(AILogStream.calloc().callback(listener));
    }
}
