package org.ragnavoxel.maven;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import javax.inject.Inject;
import org.apache.maven.artifact.Artifact;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.model.Developer;
import org.apache.maven.model.Model;
import org.apache.maven.model.building.ModelBuildingRequest;
import org.apache.maven.plugin.AbstractMojo;
import org.apache.maven.plugin.MojoExecutionException;
import org.apache.maven.plugin.MojoFailureException;
import org.apache.maven.plugins.annotations.LifecyclePhase;
import org.apache.maven.plugins.annotations.Mojo;
import org.apache.maven.plugins.annotations.Parameter;
import org.apache.maven.plugins.annotations.ResolutionScope;
import org.apache.maven.project.DefaultProjectBuildingRequest;
import org.apache.maven.project.MavenProject;
import org.apache.maven.project.ProjectBuilder;
import org.apache.maven.project.ProjectBuildingException;
import org.jspecify.annotations.Nullable;

/** Packs a game into a folder and an archive that run where no Java is installed. */
@Mojo(
        name = "bundle",
        defaultPhase = LifecyclePhase.PACKAGE,
        requiresDependencyResolution = ResolutionScope.RUNTIME,
        threadSafe = true)
@SuppressWarnings("NullAway.Init") // Maven sets the parameters.
public final class BundleMojo extends AbstractMojo {
    /** The groups of the launcher and what it needs, among the plugin's own dependencies. */
    private static final Set<String> LAUNCHER_GROUPS = Set.of("org.ragnavoxel", "org.lwjgl");

    /** The class with the game's main method. */
    @Parameter(property = "bundle.mainClass", required = true)
    private String mainClass;

    /** The name of the folder, of the launcher, and of the folder for the player's data. */
    @Parameter(property = "bundle.name", defaultValue = "${project.artifactId}")
    private String name;

    /** The name that the player reads. */
    @Parameter(property = "bundle.title", defaultValue = "${project.name}")
    private String title;

    /** A square PNG picture, best of 512 pixels. By default it is icon.png, if that exists. */
    @Parameter private @Nullable File icon;

    /** A folder of files to ship as they are. By default it is assets, if that exists. */
    @Parameter private @Nullable File assets;

    /** JVM flags, which follow the engine's and so override them. */
    @Parameter private List<String> jvmOptions = List.of();

    /** Modules of the JDK that the game reaches only by reflection or as services. */
    @Parameter(property = "bundle.modules")
    private List<String> modules = List.of();

    /** A JDK for another platform, or its folder of JMOD files, to make a portable bundle for. */
    @Parameter(property = "bundle.targetJdk")
    private @Nullable File targetJdk;

    /** The JDK whose jdeps, jlink and jpackage are run. */
    @Parameter(property = "bundle.jdk", defaultValue = "${java.home}")
    private File jdk;

    /** Whether to pack the folder into an archive, which takes most of the time. */
    @Parameter(property = "bundle.archive", defaultValue = "true")
    private boolean archive;

    /** Where the folder and the archive go. */
    @Parameter(
            property = "bundle.outputDirectory",
            defaultValue = "${project.build.directory}/bundle")
    private File outputDirectory;

    @Parameter(defaultValue = "${project}", readonly = true)
    private MavenProject project;

    @Parameter(defaultValue = "${session}", readonly = true)
    private MavenSession session;

    @Parameter(defaultValue = "${plugin.artifacts}", readonly = true)
    private List<Artifact> pluginArtifacts;

    private final ProjectBuilder poms;

    /** Maven calls this. */
    @Inject
    public BundleMojo(ProjectBuilder poms) {
        this.poms = poms;
    }

    @Override
    public void execute() throws MojoExecutionException, MojoFailureException {
        try {
            Jmods target = targetJdk == null ? null : Jmods.in(targetJdk.toPath());
            var bundler = new Bundler(game(), new Jdk(jdk.toPath()), target, getLog()::warn);
            Path output = outputDirectory.toPath().toAbsolutePath();
            Path folder = bundler.writeFolder(output);
            getLog().info("The bundle is " + folder);
            if (archive) {
                Path file = bundler.writeArchive(folder, output);
                double mebibytes = Files.size(file) / 1048576.0;
                getLog().info("The archive is %s (%.1f MiB)".formatted(file, mebibytes));
            }
        } catch (BundleException e) {
            throw new MojoFailureException(e.getMessage(), e);
        } catch (IOException | ProjectBuildingException e) {
            throw new MojoExecutionException("The bundle could not be made: " + e, e);
        }
    }

    private Game game() throws IOException, ProjectBuildingException {
        Path base = project.getBasedir().toPath();
        if (assets != null && !assets.isDirectory()) {
            throw new BundleException("The folder of assets " + assets + " does not exist.");
        }
        try (var files = Files.list(base)) {
            return new Game(
                    project.getGroupId(),
                    name,
                    title,
                    project.getVersion(),
                    mainClass,
                    libraries(),
                    jvmOptions,
                    modules,
                    chosenOr(assets, base.resolve("assets")),
                    chosenOr(icon, base.resolve("icon.png")),
                    files.filter(file -> Licences.FILE.matcher(file.toFile().getName()).matches())
                            .filter(Files::isRegularFile)
                            .toList());
        }
    }

    private List<Library> libraries() throws BundleException, ProjectBuildingException {
        Map<String, Artifact> artifacts = new LinkedHashMap<>();
        for (Artifact artifact : project.getArtifacts()) {
            if (artifact.getArtifactHandler().isAddedToClasspath()) {
                artifacts.put(artifact.getDependencyConflictId(), artifact);
            }
        }
        for (Artifact artifact : pluginArtifacts) {
            if (LAUNCHER_GROUPS.contains(artifact.getGroupId())
                    && !artifact.getArtifactId().equals("ragna-maven-plugin")) {
                artifacts.putIfAbsent(artifact.getDependencyConflictId(), artifact);
            }
        }
        List<Library> libraries = new ArrayList<>();
        libraries.add(library(project.getArtifact(), project.getModel()));
        var request = new DefaultProjectBuildingRequest(session.getProjectBuildingRequest());
        request.setRemoteRepositories(project.getRemoteArtifactRepositories())
                .setValidationLevel(ModelBuildingRequest.VALIDATION_LEVEL_MINIMAL)
                .setResolveDependencies(false)
                .setProcessPlugins(false);
        for (Artifact artifact : artifacts.values()) {
            Model pom = poms.build(artifact, true, request).getProject().getModel();
            libraries.add(library(artifact, pom));
        }
        return libraries;
    }

    private static Library library(Artifact artifact, Model pom) throws BundleException {
        File jar = artifact.getFile();
        if (jar == null || !jar.isFile()) {
            throw new BundleException(
                    artifact.getArtifactId()
                            + " has no jar yet. Run: mvn package ragnavoxel:bundle");
        }
        return new Library(
                jar.toPath(),
                artifact.getGroupId() + ":" + artifact.getArtifactId(),
                artifact.getBaseVersion(),
                pom.getDevelopers().stream()
                        .map(Developer::getName)
                        .filter(Objects::nonNull)
                        .collect(joining(", ")),
                requireNonNullElse(pom.getUrl(), ""),
                pom.getLicenses().stream()
                        .map(
                                licence ->
                                        new Library.Licence(
                                                requireNonNullElse(licence.getName(), ""),
                                                requireNonNullElse(licence.getUrl(), "")))
                        .toList());
    }

    private static @Nullable Path chosenOr(@Nullable File chosen, Path usual) {
        return chosen != null ? chosen.toPath() : Files.exists(usual) ? usual : null;
    }
}
