package org.ragnavoxel.maven;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import java.io.IOException;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/** The SPDX list of licences and their texts, from the data in SPDX's own jar. */
final class Spdx {
    private static final String FOLDER = "/resources/stdlicenses/";

    private final Map<String, String> ids = new HashMap<>();

    Spdx() throws IOException {
        for (JsonElement element : json("licenses").getAsJsonArray("licenses")) {
            JsonObject licence = element.getAsJsonObject();
            if (!licence.get("isDeprecatedLicenseId").getAsBoolean()) {
                String id = licence.get("licenseId").getAsString();
                ids.put(key(id), id);
                ids.put(key(licence.get("name").getAsString()), id);
                for (JsonElement url : licence.getAsJsonArray("seeAlso")) {
                    ids.putIfAbsent(key(url.getAsString()), id);
                }
            }
        }
    }

    /** Returns the id of a licence that a POM names, if the list has its name or its address. */
    Optional<String> idOf(Library.Licence licence) {
        return Optional.ofNullable(ids.get(key(licence.name())))
                .or(() -> Optional.ofNullable(ids.get(key(licence.url()))));
    }

    String textOf(String id) throws IOException {
        return json(id).get("licenseText").getAsString();
    }

    /** Drops what varies between spellings of one name or address. */
    private static String key(String text) {
        return text.toLowerCase(Locale.ROOT)
                .replaceFirst("^https?://(www\\.)?", "")
                .replaceFirst("\\.(txt|html|php)$", "")
                .replaceAll("\\b(the|software|version|licen[sc]es?)\\b|\\(.*\\)|[^a-z0-9]", "");
    }

    private static JsonObject json(String name) throws IOException {
        return JsonParser.parseString(Resources.text(FOLDER + name + ".json")).getAsJsonObject();
    }
}
