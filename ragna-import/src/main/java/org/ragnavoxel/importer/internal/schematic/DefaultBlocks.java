package org.ragnavoxel.importer.internal.schematic;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import org.ragnavoxel.voxel.Material;

/** Guesses a block's material from the words of its name, so that a mod's blocks get one too. */
public final class DefaultBlocks {
    private record Rule(Pattern words, int colour) {}

    /** What is nothing, or too slight to stand for a whole cube. */
    private static final Pattern LEFT_OUT =
            Pattern.compile(
                    "(.*_)?(air|barrier|void|torch|sign|banner|button|pressure_plate|rail|carpet|sapling|"
                            + "tulip|ladder|vines?|fern|seagrass|bush|wire|cobweb|candle|fire|lichen|petals)"
                            + "|(short_|tall_)?grass|(red|brown)_mushroom|potted_.*|kelp(_plant)?|light|snow"
                            + "|lever|tripwire(_hook)?|flower_pot|lily_.*|dandelion|poppy|allium|azure_bluet"
                            + "|blue_orchid|oxeye_daisy|cornflower|sunflower|lilac|peony|wheat|carrots|potatoes");

    private static final Pattern GLOWING =
            words("lava|glowstone|lantern|shroomlight|froglight|magma|beacon");
    private static final Pattern CLEAR = words("glass|ice|slime|honey");
    private static final Pattern METAL =
            Pattern.compile("(iron|gold|copper|netherite)_(block|bars)");
    private static final Pattern WOODEN =
            words("planks|log|wood|oak|spruce|birch|jungle|acacia|chest|bookshelf");

    /** The first rule that finds one of its words gives the colour. */
    private static final List<Rule> RULES =
            rules(
                    """
                    water|bubble 2A5FB8, lava|magma E8641A, sea_lantern|beacon B8DCD4,
                    glowstone|lantern|shroomlight|froglight|lamp F0C468, cherry_leaves E4A8C4,
                    leaves|azalea|cactus|moss|slime|melon 47762C, grass 5E9238, ice 9CBCF0,
                    red_sand|red_sandstone B86226, red_nether 4A1012, nether_wart 7A1010,
                    light_blue 48A8D8, light_gray 92928C, white E6E8E8, orange E87820, magenta B848B0,
                    yellow F0C430, lime 74B824, pink E890AC, gray 42464A, cyan 208890, purple 7830A4,
                    blue|lapis 34409C, brown 70482A, green 52682A, red|redstone A42C26, black|coal 1C1C20,
                    glass C8E0E8, deepslate|basalt 4C4C52, ore 858280, blackstone|obsidian|netherite|sculk 28222E,
                    dark_oak 452E18, spruce 70522F, birch C4B27C, jungle A07650, acacia A85C34,
                    mangrove|crimson 743438, cherry E0B0A8, warped|prismarine 4A9488, bamboo|hay|sponge C4B048,
                    log|wood 6C5434, oak|planks|chest|barrel|bookshelf|table|fence|door|trapdoor A4844F,
                    soul|mud|podzol 4E3E32, dirt|farmland|path|mycelium 7E5A3C, sand|sandstone|end D8CC9C,
                    netherrack 682A2A, nether 30181C, mossy 68785A, snow|quartz|calcite|diorite|bone E4E2DE,
                    granite|terracotta 9A6650, gold|honey ECC840, copper|pumpkin C07444, iron D0D0D0,
                    diamond 64DCD8, emerald 34C45C, amethyst|purpur 9C74B4, clay A0A6B2, gravel 847E7C,
                    bedrock 505050, stone|cobblestone|andesite|tuff 7E7E7E, bricks? 96584A
                    """);

    private DefaultBlocks() {}

    /** Takes a name with its namespace and no properties, which the material gets too. */
    public static Optional<Material> materialOf(String block) {
        String name = block.substring(block.indexOf(':') + 1);
        if (LEFT_OUT.matcher(name).matches()) {
            return Optional.empty();
        }
        // Unknown blocks differ a little, so that their shapes show.
        int unknown = 0x707070 + (((block.hashCode() * 0x9E3779B1) >>> 8) & 0x1F1F1F);
        Material.Builder material =
                Material.builder(block)
                        .colour(
                                RULES.stream()
                                        .filter(rule -> rule.words.matcher(name).find())
                                        .findFirst()
                                        .map(Rule::colour)
                                        .orElse(unknown));
        if (name.equals("water") || name.equals("bubble_column")) {
            material.kind(Material.Kind.LIQUID).roughness(0.05f).colourVariation(0).density(1000);
        } else if (GLOWING.matcher(name).find()) {
            material.emission(4);
        } else if (CLEAR.matcher(name).find()) {
            material.kind(Material.Kind.TRANSLUCENT).roughness(0.1f).colourVariation(0);
        } else if (METAL.matcher(name).matches()) {
            material.metalness(1).roughness(0.4f).density(7800);
        } else if (name.endsWith("leaves")) {
            material.density(60);
        } else if (WOODEN.matcher(name).find()) {
            material.density(600);
        }
        return Optional.of(material.build());
    }

    private static Pattern words(String choices) {
        return Pattern.compile("(^|_)(" + choices + ")(_|$)");
    }

    private static List<Rule> rules(String table) {
        List<Rule> rules = new ArrayList<>();
        for (String entry : table.split(",", -1)) {
            String[] parts = entry.strip().split(" +", -1);
            rules.add(new Rule(words(parts[0]), Integer.parseInt(parts[1], 16)));
        }
        return List.copyOf(rules);
    }
}
