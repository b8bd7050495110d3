package org.ragnavoxel.worldgen.internal.field;

import java.util.List;

/**
 * Hashes the parameters of a world's description: strings, numbers and lists, whose hashes Java
 * specifies. Saves hold the result, so it must never change.
 */
public final class ParameterHash {
    private ParameterHash() {}

    public static int of(Object parameter) {
        return switch (parameter) {
            case List<?> list -> {
                int hash = 1;
                for (Object each : list) {
                    hash = 31 * hash + of(each);
                }
                yield hash;
            }
            case Double number -> Float.hashCode(rounded(number));
            default -> parameter.hashCode();
        };
    }

    /**
     * Drops the last bits of a number, which may differ between processors and between two ways of
     * writing a formula, and the sign of zero.
     */
    public static float rounded(double number) {
        return Math.abs(number) < 1e-12 ? 0 : (float) number;
    }
}
