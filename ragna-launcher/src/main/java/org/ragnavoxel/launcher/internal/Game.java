package org.ragnavoxel.launcher.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.nio.file.Path;
import java.util.Map;
import java.util.Objects;
import java.util.Properties;
import org.ragnavoxel.core.internal.os.UserFolders;

/** The game in a bundle, as the Maven plugin describes it. */
record Game(String name, String title, String version, String mainClass) {
    private static final String RESOURCE = "META-INF/ragnavoxel/game.properties";

    static Game ofBundle() throws IOException {
        try (InputStream in = ClassLoader.getSystemResourceAsStream(RESOURCE)) {
            var properties = new Properties();
            properties.load(new InputStreamReader(Objects.requireNonNull(in, RESOURCE), UTF_8));
            return new Game(
                    properties.getProperty("name"),
                    properties.getProperty("title"),
                    properties.getProperty("version"),
                    properties.getProperty("mainClass"));
        }
    }

    /** Returns the folder for what this user's game writes. It need not exist. */
    Path dataFolder(Properties system, Map<String, String> environment) {
        return UserFolders.data(name, system, environment);
    }

    /** Calls the main method as {@code java} would, and throws what it throws. */
    void run(String[] args) throws Throwable {
        Class<?> type = Class.forName(mainClass);
        Method main = mainOf(type);
        main.setAccessible(true);
        try {
            Object instance = null;
            if (!Modifier.isStatic(main.getModifiers())) {
                Constructor<?> constructor = type.getDeclaredConstructor();
                constructor.setAccessible(true);
                instance = constructor.newInstance();
            }
            main.invoke(
                    instance, main.getParameterCount() == 0 ? new Object[0] : new Object[] {args});
        } catch (InvocationTargetException e) {
            throw Objects.requireNonNullElse(e.getCause(), e);
        }
    }

    private static Method mainOf(Class<?> type) throws NoSuchMethodException {
        for (Class<?>[] parameters : new Class<?>[][] {{String[].class}, {}}) {
            for (Class<?> owner = type; owner != null; owner = owner.getSuperclass()) {
                try {
                    Method main = owner.getDeclaredMethod("main", parameters);
                    if (!Modifier.isPrivate(main.getModifiers())) {
                        return main;
                    }
                } catch (NoSuchMethodException _) {
                    // It may be inherited, or take no arguments.
                }
            }
        }
        throw new NoSuchMethodException(type.getName() + " has no main method");
    }
}
