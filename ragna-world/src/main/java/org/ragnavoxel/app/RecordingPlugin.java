package org.ragnavoxel.app;

import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.engine.Engine;
import org.ragnavoxel.engine.Phase;
import org.ragnavoxel.engine.Plugin;
import org.ragnavoxel.engine.PluginContext;
import org.ragnavoxel.input.Input;
import org.ragnavoxel.input.InputRecording;

/** Carries out the properties {@code ragna.record} and {@code ragna.replay}. */
record RecordingPlugin(@Nullable Path record, @Nullable Path replay) implements Plugin {
    @Override
    public void install(PluginContext context) {
        Input input = context.require(Input.class);
        Engine engine = context.engine();
        if (replay != null) {
            input.replay(InputRecording.read(replay));
            context.addSystem(
                    Phase.END_OF_FRAME,
                    "end replay",
                    (_, _) -> {
                        if (!input.isReplaying()) {
                            engine.requestStop();
                        }
                    });
        }
        Path file = record;
        if (file != null) {
            input.startRecording();
            context.onClose(() -> input.stopRecording().write(file));
        }
    }
}
