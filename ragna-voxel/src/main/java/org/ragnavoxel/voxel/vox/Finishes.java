package org.ragnavoxel.voxel.vox;

import static org.ragnavoxel.voxel.vox.Attributes.amount;

import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import org.ragnavoxel.voxel.Material;
import org.ragnavoxel.voxel.Material.Kind;
import org.ragnavoxel.voxel.Strength;
import org.ragnavoxel.voxel.Strength.Breakage;

/**
 * Converts between the attributes of a MATL chunk and a material. What MagicaVoxel's attributes
 * cannot say goes into ones of the engine's own, which take precedence.
 */
final class Finishes {
    static final String NAME = "_ragna_name";
    private static final String KIND = "_ragna_kind";
    private static final String VARIATION = "_ragna_variation";
    private static final String ROUGHNESS = "_ragna_roughness";
    private static final String METALNESS = "_ragna_metalness";
    private static final String EMISSION = "_ragna_emission";
    private static final String DENSITY = "_ragna_density";
    private static final String FRICTION = "_ragna_friction";
    private static final String FLOWING = "_ragna_flowing";
    private static final String TENSILE = "_ragna_tensile";
    private static final String COMPRESSIVE = "_ragna_compressive";
    private static final String SHEAR = "_ragna_shear";
    private static final String TOUGHNESS = "_ragna_toughness";
    private static final String BREAKAGE = "_ragna_breakage";

    /** The attributes that {@link #read} looks at. */
    static final Set<String> KEYS =
            Set.of(
                    "_type",
                    "_weight",
                    "_rough",
                    "_metal",
                    "_emit",
                    "_flux",
                    "_trans",
                    "_alpha",
                    NAME,
                    KIND,
                    VARIATION,
                    ROUGHNESS,
                    METALNESS,
                    EMISSION,
                    DENSITY,
                    FRICTION,
                    FLOWING,
                    TENSILE,
                    COMPRESSIVE,
                    SHEAR,
                    TOUGHNESS,
                    BREAKAGE);

    private static final int MOST_FLUX = 4;
    private static final Material PLAIN = Material.of("plain", 0);

    private Finishes() {}

    static Material read(int index, int colour, Map<String, String> values) {
        String type = values.getOrDefault("_type", "_diffuse");
        // Older files have one weight for whatever the type is.
        float weight = amount(values, "_weight", 0, 1);
        float roughness = amount(values, "_rough", 0.1f, 1);
        float metalness = 0;
        float emission = 0;
        Kind kind = Kind.OPAQUE;
        switch (type) {
            case "_metal" -> metalness = amount(values, "_metal", weight, 1);
            case "_glass" -> kind = Kind.TRANSLUCENT;
            case "_blend" -> {
                metalness = amount(values, "_metal", 0, 1);
                boolean clear = amount(values, "_trans", amount(values, "_alpha", 0, 1), 1) > 0;
                kind = clear ? Kind.TRANSLUCENT : Kind.OPAQUE;
            }
            case "_emit" -> {
                float power = (float) StrictMath.pow(2, amount(values, "_flux", 0, MOST_FLUX));
                emission = amount(values, "_emit", weight, 1) * power;
                roughness = PLAIN.roughness();
            }
            case "_media" -> {
                kind = Kind.TRANSLUCENT;
                roughness = PLAIN.roughness();
            }
            default -> roughness = PLAIN.roughness();
        }
        String name = values.getOrDefault(NAME, "");
        if (name.isBlank()) {
            name = nameOf(index, colour, kind, roughness, metalness, emission);
        }
        for (Kind stated : Kind.values()) {
            kind = stated.name().equals(values.get(KIND)) ? stated : kind;
        }
        Material.Builder material = Material.builder(name);
        for (Breakage stated : Breakage.values()) {
            if (stated.name().equals(values.get(BREAKAGE))) {
                material.strength(
                        new Strength(
                                strength(values, TENSILE),
                                strength(values, COMPRESSIVE),
                                strength(values, SHEAR),
                                strength(values, TOUGHNESS),
                                stated));
            }
        }
        return material.colour(colour)
                .kind(kind)
                .colourVariation(amount(values, VARIATION, 0, 1))
                .roughness(amount(values, ROUGHNESS, roughness, 1))
                .metalness(amount(values, METALNESS, metalness, 1))
                .emission(amount(values, EMISSION, emission, 10_000))
                .density(amount(values, DENSITY, PLAIN.density(), 100_000))
                .friction(amount(values, FRICTION, PLAIN.friction(), 2))
                .flowing(Attributes.flag(values, FLOWING))
                .build();
    }

    private static float strength(Map<String, String> values, String key) {
        return Math.max(1, amount(values, key, Strength.MOST, Strength.MOST));
    }

    static Map<String, String> write(int index, Material material) {
        Map<String, String> values = new HashMap<>();
        values.put("_rough", Float.toString(material.roughness()));
        if (material.emission() > 0) {
            int flux = 0;
            while (flux < MOST_FLUX && material.emission() > (1 << flux)) {
                flux++;
            }
            values.put("_type", "_emit");
            values.put("_flux", Integer.toString(flux));
            values.put("_emit", Float.toString(Math.min(material.emission() / (1 << flux), 1)));
        } else if (material.kind() != Kind.OPAQUE) {
            values.putAll(Map.of("_type", "_glass", "_trans", "0.5", "_alpha", "0.5"));
        } else if (material.metalness() > 0) {
            values.put("_type", "_metal");
            values.put("_metal", Float.toString(material.metalness()));
        } else {
            values.put("_type", "_diffuse");
        }
        if (!read(index, material.colour(), values).equals(material)) {
            values.put(NAME, material.name());
            values.put(KIND, material.kind().name());
            values.put(VARIATION, Float.toString(material.colourVariation()));
            values.put(ROUGHNESS, Float.toString(material.roughness()));
            values.put(METALNESS, Float.toString(material.metalness()));
            values.put(EMISSION, Float.toString(material.emission()));
            values.put(DENSITY, Float.toString(material.density()));
            values.put(FRICTION, Float.toString(material.friction()));
            values.put(FLOWING, material.flowing() ? "1" : "0");
            material.strength().ifPresent(strength -> write(strength, values));
        }
        return values;
    }

    private static void write(Strength strength, Map<String, String> values) {
        values.put(TENSILE, Float.toString(strength.tensilePascals()));
        values.put(COMPRESSIVE, Float.toString(strength.compressivePascals()));
        values.put(SHEAR, Float.toString(strength.shearPascals()));
        values.put(TOUGHNESS, Float.toString(strength.toughness()));
        values.put(BREAKAGE, strength.breakage().name());
    }

    /** The name says all about the material, so those of two files clash only if they are equal. */
    private static String nameOf(
            int index, int colour, Kind kind, float roughness, float metalness, float emission) {
        return "vox "
                + index
                + " #%06x".formatted(colour)
                + (kind == Kind.OPAQUE ? "" : " translucent")
                + (roughness == PLAIN.roughness() ? "" : " roughness " + roughness)
                + (metalness == 0 ? "" : " metalness " + metalness)
                + (emission == 0 ? "" : " emission " + emission);
    }
}
