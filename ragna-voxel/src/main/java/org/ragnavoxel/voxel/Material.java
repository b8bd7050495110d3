package org.ragnavoxel.voxel;

import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.voxel.internal.colour.Srgb;

/** What a voxel is made of. Immutable, and safe to share between threads. */
public final class Material {
    /**
     * How a material takes light and bodies. Later releases may add constants, so give a {@code
     * switch} a default.
     */
    public enum Kind {
        /** Hides what is behind it. */
        OPAQUE,
        /** A solid that lets light through, such as glass. */
        TRANSLUCENT,
        /** Lets light and bodies through, such as water. */
        LIQUID
    }

    private record Properties(
            String name,
            int colour,
            float colourVariation,
            float roughness,
            float metalness,
            float emission,
            float density,
            float friction,
            @Nullable Strength strength,
            Kind kind,
            boolean flowing,
            boolean leafy,
            List<Texture> textures) {}

    /** In kilograms a cubic metre. */
    private static final float LEAF_DENSITY = 150;

    private final Properties properties;

    private Material(Properties properties) {
        this.properties = properties;
    }

    /** Returns an opaque, rough material with an sRGB colour given as {@code 0xRRGGBB}. */
    public static Material of(String name, int colour) {
        return builder(name).colour(colour).build();
    }

    /** Starts a material. The name tells it from the others in a palette. */
    public static Builder builder(String name) {
        return new Builder(name);
    }

    /** Starts a material that has this one's properties, under a name that may be the same. */
    public Builder toBuilder(String name) {
        Builder copy =
                builder(name)
                        .colour(colour())
                        .colourVariation(colourVariation())
                        .roughness(roughness())
                        .metalness(metalness())
                        .emission(emission())
                        .density(density())
                        .friction(friction())
                        .kind(kind())
                        .flowing(flowing());
        copy.strength = properties.strength();
        copy.textures = textures();
        return copy.leafyByDefault() == leafy() ? copy : copy.leafy(leafy());
    }

    /** Returns the name, which is unique in a palette. */
    public String name() {
        return properties.name();
    }

    /** Returns the sRGB colour as {@code 0xRRGGBB}, which with textures is their mean. */
    public int colour() {
        return properties.colour();
    }

    /** Returns how far the brightness of single voxels strays from the colour, from 0 to 1. */
    public float colourVariation() {
        return properties.colourVariation();
    }

    /** Returns the roughness, from 0 for a mirror to 1. */
    public float roughness() {
        return properties.roughness();
    }

    /** Returns the metalness, from 0 to 1. */
    public float metalness() {
        return properties.metalness();
    }

    /** Returns the light given off, as a multiple of the colour. */
    public float emission() {
        return properties.emission();
    }

    /** Returns the density in kilograms a cubic metre. */
    public float density() {
        return properties.density();
    }

    /** Returns the coefficient of friction, from 0 to 2. */
    public float friction() {
        return properties.friction();
    }

    /**
     * Returns what it takes to break it. With none, it gives way to any damage, and to no impact or
     * load.
     */
    public Optional<Strength> strength() {
        return Optional.ofNullable(properties.strength());
    }

    /** Returns whether it is a liquid that runs into holes and finds its level. */
    public boolean flowing() {
        return properties.flowing();
    }

    /** Returns whether the material is opaque, translucent or liquid. */
    public Kind kind() {
        return properties.kind();
    }

    /** Returns whether it is drawn as leaves, which let light through. */
    public boolean leafy() {
        return properties.leafy();
    }

    /** Returns no textures, or those of the faces that look to +X, -X, +Y, -Y, +Z and -Z. */
    public List<Texture> textures() {
        return properties.textures();
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Material material && properties.equals(material.properties);
    }

    @Override
    public int hashCode() {
        return properties.hashCode();
    }

    @Override
    public String toString() {
        return "Material[" + name() + "]";
    }

    /**
     * Collects the properties of a material, and refuses a value out of range at once. For one
     * thread at a time.
     */
    public static final class Builder {
        private final String name;
        private int colour = 0x808080;
        private @Nullable Float colourVariation;
        private float roughness = 0.9f;
        private float metalness;
        private float emission;
        private float density = 1500;
        private float friction = 0.6f;
        private @Nullable Strength strength;
        private Kind kind = Kind.OPAQUE;
        private boolean flowing;
        private @Nullable Boolean leafy;
        private List<Texture> textures = List.of();

        private Builder(String name) {
            if (name.isBlank()) {
                throw new IllegalArgumentException("A material needs a name that is not blank");
            }
            this.name = name;
        }

        /** Sets the sRGB colour as {@code 0xRRGGBB}, in place of any textures; grey by default. */
        public Builder colour(int rgb) {
            if (rgb >>> 24 != 0) {
                throw new IllegalArgumentException(
                        "colour of %s must be 0xRRGGBB with no alpha, not 0x%X"
                                .formatted(name, rgb));
            }
            colour = rgb;
            textures = List.of();
            return this;
        }

        /** Tiles every face with one texture, in place of the colour. */
        public Builder texture(Texture all) {
            return textures(all, all, all);
        }

        /** Tiles the top, the four sides and the bottom, in place of the colour. */
        public Builder textures(Texture top, Texture side, Texture bottom) {
            return textures(List.of(side, side, top, bottom, side, side));
        }

        /** Tiles the faces that look to +X, -X, +Y, -Y, +Z and -Z, in place of the colour. */
        public Builder textures(List<Texture> six) {
            if (six.size() != 6) {
                throw new IllegalArgumentException(
                        "%s needs a texture for each of 6 faces, not %d"
                                .formatted(name, six.size()));
            }
            textures = List.copyOf(six);
            colour = Srgb.mean(textures.stream().mapToInt(Texture::meanColour).toArray());
            return this;
        }

        /** Sets the colour variation, from 0 to 1; by default 0.15, and 0 with textures. */
        public Builder colourVariation(float value) {
            colourVariation = within("colourVariation", value, 1);
            return this;
        }

        /** Sets the roughness, from 0 to 1; 0.9 by default. */
        public Builder roughness(float value) {
            roughness = within("roughness", value, 1);
            return this;
        }

        /** Sets the metalness, from 0 to 1; 0 by default. */
        public Builder metalness(float value) {
            metalness = within("metalness", value, 1);
            return this;
        }

        /** Sets the emission, from 0 to 10,000; 0 by default. */
        public Builder emission(float value) {
            emission = within("emission", value, 10_000);
            return this;
        }

        /** Sets the density, from 0 to 100,000; 1,500 by default. */
        public Builder density(float kilogramsPerCubicMetre) {
            density = within("density", kilogramsPerCubicMetre, 100_000);
            return this;
        }

        /** Sets the coefficient of friction, from 0 to 2; 0.6 by default. */
        public Builder friction(float value) {
            friction = within("friction", value, 2);
            return this;
        }

        /** Sets what it takes to break it; by default it has no strength. */
        public Builder strength(Strength value) {
            strength = Objects.requireNonNull(value, "strength");
            return this;
        }

        /** Sets the density, the friction and the strength, and leaves the looks alone. */
        public Builder preset(MaterialPreset preset) {
            return density(preset.density())
                    .friction(preset.friction())
                    .strength(preset.strength());
        }

        /** Sets whether it flows, if it is a liquid; by default a liquid stays where it is. */
        public Builder flowing(boolean value) {
            flowing = value;
            return this;
        }

        /** Sets the kind; opaque by default. */
        public Builder kind(Kind value) {
            kind = Objects.requireNonNull(value, "kind");
            return this;
        }

        /**
         * Sets whether an opaque material is drawn as leaves, which let light through. By default
         * it is if its density is above 0 and below 150, its colour varies, and it has no emission,
         * metalness or texture.
         */
        public Builder leafy(boolean value) {
            leafy = value;
            return this;
        }

        /** Returns the material. */
        public Material build() {
            return new Material(
                    new Properties(
                            name,
                            colour,
                            variation(),
                            roughness,
                            metalness,
                            emission,
                            density,
                            friction,
                            strength,
                            kind,
                            flowing && kind == Kind.LIQUID,
                            leafy == null ? leafyByDefault() : leafy && kind == Kind.OPAQUE,
                            textures));
        }

        private float variation() {
            return Objects.requireNonNullElse(colourVariation, textures.isEmpty() ? 0.15f : 0);
        }

        private boolean leafyByDefault() {
            return kind == Kind.OPAQUE
                    && density > 0
                    && density < LEAF_DENSITY
                    && variation() > 0
                    && emission + metalness == 0
                    && textures.isEmpty();
        }

        private float within(String property, float value, int max) {
            if (!(value >= 0 && value <= max)) {
                throw new IllegalArgumentException(
                        "%s of %s must be from 0 to %d, not %s"
                                .formatted(property, name, max, value));
            }
            return value;
        }
    }
}
