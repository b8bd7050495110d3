package org.ragnavoxel.examples.cli;

import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.app.ApplicationSettings;
import org.ragnavoxel.examples.cli.Converters.Size;
import org.ragnavoxel.render.Quality;
import picocli.CommandLine;
import picocli.CommandLine.Option;

/** The options of any program that draws. A program's own are in a subclass. */
public abstract class CommonOptions extends ProgramOptions {
    @Option(names = "--headless", description = "Draw off screen.")
    public boolean headless;

    @Option(names = "--size", paramLabel = "WxH", description = "In pixels; by default 1600x900.")
    Size size = new Size(1600, 900);

    @Option(names = "--screenshot", paramLabel = "FILE.png", description = "Write the last frame.")
    public @Nullable Path screenshot;

    @Option(names = "--validate", description = "Run Vulkan's validation; fail on any message.")
    public boolean validate;

    @Override
    public CommandLine parser() {
        return super.parser()
                .registerConverter(Size.class, Size::parse)
                .registerConverter(Quality.class, text -> Converters.oneOf(Quality.values(), text));
    }

    @Override
    public void check(CommandLine parser) {
        OutputFiles.checkWritable(parser, "--screenshot", screenshot);
    }

    /** Returns a builder that holds what these options ask for. */
    protected final ApplicationSettings.Builder commonSettings() {
        return ApplicationSettings.builder()
                .size(size.width(), size.height())
                .headless(headless)
                .validate(validate);
    }
}
