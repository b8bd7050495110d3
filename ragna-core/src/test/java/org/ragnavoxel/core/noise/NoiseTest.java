package org.ragnavoxel.core.noise;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import java.util.Arrays;
import java.util.List;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.ragnavoxel.core.random.Hash;
import org.ragnavoxel.core.random.Pcg32;

/** The build runs this with and without the vector module, and with narrower vectors. */
class NoiseTest {
    private static final double[] EXTREMES = {
        0,
        -0.0,
        1,
        -1,
        0.5,
        -Double.MIN_VALUE,
        1e8,
        -1e8,
        3e9,
        1e18,
        -1e300,
        Double.NaN,
        Double.POSITIVE_INFINITY
    };

    private final Simplex noise = new Simplex(1);
    private final Pcg32 random = new Pcg32(1);

    @BeforeAll
    static void useVectorsAtOnce() {
        Simplex.endWarmUp();
    }

    @Test
    void takesTheVectorPathExactlyWhenItCan() {
        assertEquals(
                ModuleLayer.boot().findModule("jdk.incubator.vector").isPresent(),
                Simplex.usesVectors());
    }

    @Test
    void theValuesNeverChange() {
        FractalNoise fractal = FractalNoise.builder(1).build();
        int[] hashes = new int[3];
        for (int i = 0; i < 10_000; i++) {
            hashes[0] = hashes[0] * 31 + Float.floatToIntBits(noise.at(next(), next()));
            hashes[1] = hashes[1] * 31 + Float.floatToIntBits(noise.at(next(), next(), next()));
            hashes[2] = hashes[2] * 31 + Float.floatToIntBits(fractal.at(next(), next()));
        }
        assertArrayEquals(new int[] {-171579203, -650644640, 157749995}, hashes);
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 1, 15, 16, 17, 127, 129, 1000, 20_003})
    void batchesGiveTheSameBits(int count) {
        double[][] p = new double[3][count + 1];
        for (double[] axis : p) {
            Arrays.setAll(
                    axis, i -> i % 3 == 0 ? EXTREMES[random.nextInt(EXTREMES.length)] : next());
        }
        FractalNoise.Builder fractal =
                FractalNoise.builder(2).octaves(2).wavelength(7).lacunarity(2.1);
        for (Noise source : List.of(noise, fractal.build(), fractal.ridged().build())) {
            float[] flat = new float[count + 1];
            float[] solid = new float[count + 1];
            Arrays.fill(flat, 9);
            Arrays.fill(solid, 9);
            source.fill(p[0], p[1], flat, count);
            source.fill(p[0], p[1], p[2], solid, count);
            for (int i = 0; i <= count; i++) {
                assertEquals(i < count ? source.at(p[0][i], p[1][i]) : 9, flat[i]);
                assertEquals(i < count ? source.at(p[0][i], p[1][i], p[2][i]) : 9, solid[i]);
            }
        }
    }

    @Test
    void usesItsRangeAndStaysInIt() {
        var flat =
                IntStream.range(0, 300_000)
                        .mapToDouble(_ -> noise.at(next(), next()))
                        .summaryStatistics();
        var solid =
                IntStream.range(0, 300_000)
                        .mapToDouble(_ -> noise.at(next(), next(), next()))
                        .summaryStatistics();
        for (var values : List.of(flat, solid)) {
            assertEquals(0.975, values.getMax(), 0.025);
            assertEquals(-0.975, values.getMin(), 0.025);
            assertEquals(0, values.getAverage(), 0.005);
        }
    }

    @ParameterizedTest
    @ValueSource(doubles = {0, 1e8, -1e8})
    void hasNoStepsOrCreasesEvenFarOut(double origin) {
        List<DoubleUnaryOperator> lines =
                List.of(
                        t -> noise.at(origin + t, origin + 0.3 * t),
                        t -> noise.at(origin + t, origin - 0.3 * t, origin + 0.6 * t),
                        t -> noise.at(origin + t, origin + t, origin + t));
        double h = 1e-3;
        for (DoubleUnaryOperator line : lines) {
            for (int i = -30_000; i < 30_000; i++) {
                double bend =
                        line.applyAsDouble((i - 1) * h)
                                - 2 * line.applyAsDouble(i * h)
                                + line.applyAsDouble((i + 1) * h);
                assertEquals(0, bend, 200 * h * h);
            }
        }
    }

    @Test
    void neitherShiftsNorNeighbouringSeedsRepeatIt() {
        Simplex next = new Simplex(2);
        for (int shift : new int[] {0, 3 * 256, 3 * 289, 3 << 12, 3 << 16, 3 << 20}) {
            Simplex other = shift == 0 ? next : noise;
            double product = 0;
            for (int i = 0; i < 20_000; i++) {
                double x = next();
                double y = next();
                double z = next();
                product += noise.at(x, y, z) * other.at(x + shift, y, z);
            }
            assertEquals(0, product / 20_000, 0.015, "shift " + shift);
        }
    }

    @Test
    void aFractalIsTheWeightedSumOfItsOctaves() {
        FractalNoise.Builder settings =
                FractalNoise.builder(3).octaves(2).wavelength(8).lacunarity(4).gain(0.25);
        float first = new Simplex(Hash.mix(3)).at(5 / 8.0, 3 / 8.0);
        float second = new Simplex(Hash.mix(3) + 1).at(5 / 2.0, 3 / 2.0);
        assertEquals(0.8 * first + 0.2 * second, settings.build().at(5, 3), 1e-6);
        assertEquals(
                1 - 1.6 * Math.abs(first) - 0.4 * Math.abs(second),
                settings.ridged().build().at(5, 3),
                1e-6);
    }

    @Test
    void refusesBadArguments() {
        assertThrows(
                IllegalArgumentException.class,
                () -> noise.fill(new double[2], new double[1], new float[2], 2));
        assertThrows(IllegalArgumentException.class, () -> FractalNoise.builder(1).octaves(0));
        assertThrows(
                IllegalArgumentException.class, () -> FractalNoise.builder(1).gain(Double.NaN));
        assertThrows(IllegalArgumentException.class, FractalNoise.builder(1).gain(1e200)::build);
        assertThrows(
                IllegalArgumentException.class, FractalNoise.builder(1).lacunarity(1e200)::build);
        assertEquals(Float.NaN, noise.at(Double.POSITIVE_INFINITY, 0));
    }

    private double next() {
        return random.nextDouble() * 2000 - 1000;
    }
}
