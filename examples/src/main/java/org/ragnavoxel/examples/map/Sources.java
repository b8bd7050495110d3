package org.ragnavoxel.examples.map;

import java.io.File;
import java.io.IOException;
import java.lang.reflect.Constructor;
import java.lang.reflect.Executable;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.ragnavoxel.examples.samples.Biomes;
import org.ragnavoxel.examples.valley.Valley;
import org.ragnavoxel.terrain.ReferenceWorld;
import org.ragnavoxel.terrain.TerrainSource;

/** Makes the terrain source that a command line names. */
final class Sources {
    private Sources() {}

    static TerrainSource named(String name, String classPath, long seed) throws IOException {
        try {
            return switch (name) {
                case "reference" -> new ReferenceWorld(seed);
                case "valley" -> new Valley(seed);
                case "village" -> Valley.withVillage(seed);
                case "biomes" -> Biomes.terrain(seed);
                default -> make(makerOf(Class.forName(name, false, loaderOf(classPath))), seed);
            };
        } catch (ClassNotFoundException e) {
            throw new IOException(
                    "There is no world or class named '%s'. Name reference, valley, village, biomes, or a class on --class-path"
                            .formatted(name),
                    e);
        } catch (InvocationTargetException | ExceptionInInitializerError e) {
            throw new IOException("Making %s failed: %s".formatted(name, e.getCause()), e);
        } catch (ReflectiveOperationException | LinkageError e) {
            throw new IOException("Cannot load %s: %s".formatted(name, e), e);
        }
    }

    /** It stays open until the program ends, since the source may load more classes. */
    private static ClassLoader loaderOf(String classPath) throws IOException {
        List<URL> urls = new ArrayList<>();
        for (String entry : classPath.split(File.pathSeparator, -1)) {
            if (!Files.exists(Path.of(entry))) {
                throw new IOException(
                        "--class-path names '%s', which does not exist".formatted(entry));
            }
            urls.add(Path.of(entry).toAbsolutePath().toUri().toURL());
        }
        return new URLClassLoader(urls.toArray(URL[]::new), Sources.class.getClassLoader());
    }

    /** Prefers a constructor to a method, and one that takes a seed to one that does not. */
    private static Executable makerOf(Class<?> type) throws IOException {
        Stream<Executable> constructors =
                TerrainSource.class.isAssignableFrom(type)
                        ? Arrays.stream(type.getDeclaredConstructors())
                        : Stream.of();
        Stream<Method> methods =
                Arrays.stream(type.getDeclaredMethods())
                        .filter(
                                method ->
                                        Modifier.isStatic(method.getModifiers())
                                                && !method.isSynthetic())
                        .filter(
                                method ->
                                        TerrainSource.class.isAssignableFrom(
                                                method.getReturnType()));
        Comparator<Executable> best =
                Comparator.<Executable, Boolean>comparing(each -> each instanceof Method)
                        .thenComparingInt(each -> -each.getParameterCount());
        List<Executable> makers =
                Stream.concat(constructors, methods)
                        .filter(
                                each ->
                                        each.getParameterCount() == 0
                                                || Arrays.equals(
                                                        each.getParameterTypes(),
                                                        new Class<?>[] {long.class}))
                        .sorted(best)
                        .toList();
        if (makers.isEmpty()
                || (makers.size() > 1 && best.compare(makers.get(0), makers.get(1)) == 0)) {
            throw new IOException(
                    "%s must be a TerrainSource, or have one static method that returns one. The constructor or method takes a long seed, or nothing"
                            .formatted(type.getName()));
        }
        return makers.getFirst();
    }

    private static TerrainSource make(Executable maker, long seed)
            throws ReflectiveOperationException {
        Object[] arguments = maker.getParameterCount() == 0 ? new Object[0] : new Object[] {seed};
        maker.setAccessible(true);
        return (TerrainSource)
                (maker instanceof Constructor<?> constructor
                        ? constructor.newInstance(arguments)
                        : ((Method) maker).invoke(null, arguments));
    }
}
