package org.ragnavoxel.core.internal.simd;

import java.lang.System.Logger.Level;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import org.jspecify.annotations.Nullable;

/** Loads code that needs the Vector API, which only the JVM's command line can switch on. */
public final class VectorModule {
    private static final System.Logger LOG = System.getLogger(VectorModule.class.getName());

    private VectorModule() {}

    /**
     * Makes an instance of the named class in the caller's package, or returns null, and logs why,
     * if the scalar twin has to serve.
     */
    public static <T> @Nullable T load(MethodHandles.Lookup caller, String name, Class<T> type) {
        if (ModuleLayer.boot().findModule("jdk.incubator.vector").isEmpty()) {
            LOG.log(Level.DEBUG, "{0} is off: it needs --add-modules jdk.incubator.vector", name);
            return null;
        }
        try {
            Class<?> found = caller.findClass(caller.lookupClass().getPackageName() + "." + name);
            return type.cast(
                    caller.findConstructor(found, MethodType.methodType(void.class)).invoke());
        } catch (Throwable unusable) {
            LOG.log(Level.DEBUG, name + " is off: it does not run on this JVM", unusable);
            return null;
        }
    }
}
