package org.ragnavoxel.net.internal.text;

import java.text.Normalizer;
import java.util.HashMap;
import java.util.Map;
import java.util.regex.Pattern;

/** What a player's name may be, and which names look alike. */
public final class PlayerNames {
    private static final int MAX_LENGTH = 32;

    /** Letters that are drawn as nothing: the Hangul fillers, the blank Braille cell and a rest. */
    private static final Pattern BLANKS =
            Pattern.compile("[\\u115F\\u1160\\u3164\\uFFA0\\u2800\\x{1D159}]");

    /** What does not tell two names apart: accents, spaces, joiners and punctuation. */
    private static final Pattern IGNORED =
            Pattern.compile(
                    "[\\p{InCombiningDiacriticalMarks}\\p{InVariationSelectors}\\p{InVariationSelectorsSupplement}\\u17B4\\u17B5\\u180B-\\u180F\\p{Z}\\p{Cf}\\p{P}]");

    /** Each group is a Latin letter, and then what passes for it in either case. */
    private static final String LOOK_ALIKES =
            "aаαɑᴀꭺ bвβьꮟᏼ cсϲςᴄꮯ dԁꭰ eеεєᴇꭼ gɡԍꮐ hнһηհꮋ jјϳꭻ kкκꮶ l1i|ıɩіιӏǀꮮ mмμꮇ nνпոⲛ o0оοσօᴏⲟ pрρꮲ qԛ sѕꮪ tтτꭲ uս vѵᴠꮩ wԝѡᴡꮃ xхχ yуүυγ zζꮓ";

    private static final Map<Integer, Character> LATIN = latin();

    private PlayerNames() {}

    /** Returns a name in its usual form, or throws with what is wrong with it. */
    public static String require(String name) {
        String usual =
                name.length() > 8 * MAX_LENGTH
                        ? name
                        : Normalizer.normalize(
                                name.replaceAll("\\p{Zs}+", " ").strip(), Normalizer.Form.NFC);
        if (!usual.equals(PlainText.clean(usual, MAX_LENGTH))
                || BLANKS.matcher(usual).find()
                || skeleton(usual).isEmpty()) {
            throw new IllegalArgumentException(
                    "A player's name has 1 to %d visible characters, not all punctuation, and no control characters"
                            .formatted(MAX_LENGTH));
        }
        return usual;
    }

    /** Returns what names that look alike have in common. */
    public static String skeleton(String name) {
        String bare =
                IGNORED.matcher(Normalizer.normalize(name, Normalizer.Form.NFKD)).replaceAll("");
        var skeleton = new StringBuilder();
        bare.codePoints()
                .map(Character::toLowerCase)
                .forEach(
                        letter ->
                                skeleton.appendCodePoint(
                                        LATIN.containsKey(letter) ? LATIN.get(letter) : letter));
        return skeleton.toString().replace("rn", "m").replace("vv", "w");
    }

    private static Map<Integer, Character> latin() {
        Map<Integer, Character> latin = new HashMap<>();
        for (String group : LOOK_ALIKES.split(" ", -1)) {
            group.codePoints()
                    .forEach(letter -> latin.put(Character.toLowerCase(letter), group.charAt(0)));
        }
        return Map.copyOf(latin);
    }
}
