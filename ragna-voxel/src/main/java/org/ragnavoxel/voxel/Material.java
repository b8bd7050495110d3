package org.ragnavoxel.voxel;

import java.util.Objects;
import org.jspecify.annotations.Nullable;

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
            Kind kind) {}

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
        return builder(name)
                .colour(colour())
                .colourVariation(colourVariation())
                .roughness(roughness())
                .metalness(metalness())
                .emission(emission())
                .density(density())
                .kind(kind());
    }

    /** Returns the name, which is unique in a palette. */
    public String name() {
        return properties.name();
    }

    /** Returns the sRGB colour as {@code 0xRRGGBB}. */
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

    /** Returns whether the material is opaque, translucent or liquid. */
    public Kind kind() {
        return properties.kind();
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
        private float colourVariation = 0.15f;
        private float roughness = 0.9f;
        private float metalness;
        private float emission;
        private float density = 1500;
        private Kind kind = Kind.OPAQUE;

        private Builder(String name) {
            if (name.isBlank()) {
                throw new IllegalArgumentException("A material needs a name that is not blank");
            }
            this.name = name;
        }

        /** Sets the sRGB colour as {@code 0xRRGGBB}; grey by default. */
        public Builder colour(int rgb) {
            if (rgb >>> 24 != 0) {
                throw new IllegalArgumentException(
                        "colour of %s must be 0xRRGGBB with no alpha, not 0x%X"
                                .formatted(name, rgb));
            }
            colour = rgb;
            return this;
        }

        /** Sets the colour variation, from 0 to 1; 0.15 by default. */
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

        /** Sets the kind; opaque by default. */
        public Builder kind(Kind value) {
            kind = Objects.requireNonNull(value, "kind");
            return this;
        }

        /** Returns the material. */
        public Material build() {
            return new Material(
                    new Properties(
                            name,
                            colour,
                            colourVariation,
                            roughness,
                            metalness,
                            emission,
                            density,
                            kind));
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
