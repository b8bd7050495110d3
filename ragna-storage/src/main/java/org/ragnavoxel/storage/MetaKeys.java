package org.ragnavoxel.storage;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLDecoder;
import java.net.URLEncoder;
import java.util.Collection;
import java.util.Set;
import java.util.stream.Collectors;

/** The keys of the array's metadata. They are ASCII, since TileDB's binding mangles the rest. */
final class MetaKeys {
    static final String WORLD = "world";

    private static final String DATA = "data/";

    private MetaKeys() {}

    static String ofData(String name) {
        return DATA + URLEncoder.encode(name, UTF_8);
    }

    static Set<String> dataNames(Collection<String> keys) {
        return keys.stream()
                .filter(key -> key.startsWith(DATA))
                .map(key -> URLDecoder.decode(key.substring(DATA.length()), UTF_8))
                .collect(Collectors.toUnmodifiableSet());
    }
}
