# shellcheck shell=bash
# Gives each library the jar that japicmp compares it with: that of the commit api.baseline in pom.xml.

# build_commit COMMIT FOLDER
build_commit() {
    local libraries
    progress "Building the API baseline $1..."
    rm -rf "${2%/*}"
    mkdir -p "$2"
    git -C "$ROOT" archive "$1" | tar -xf - -C "$2"
    libraries=$(cd "$2" && printf '%s\n' */src/main/java/module-info.java | cut -d / -f 1 | paste -s -d , -)
    quietly maven -q -f "$2/pom.xml" -pl "$libraries" -Dmaven.test.skip=true -Dexec.skip=true package ||
        die "The API baseline $1 does not build."
    touch "$2/built"
}

# A source archive has none, and a shallow clone only some.
has_history() { [[ -e $ROOT/.git && $(git -C "$ROOT" rev-parse --is-shallow-repository 2>/dev/null) == false ]]; }

is_unchanged_since() { git -C "$ROOT" diff --quiet "$1" -- '*/src/main/java/*' ':!examples' ':!ragna-bench'; }

prepare_api_baseline() {
    local name commit folder descriptor module
    rm -f "$ROOT"/*/target/api/baseline.jar
    name=$(sed -n 's|.*<api.baseline> *\([^ <]*\) *</api.baseline>.*|\1|p' "$ROOT/pom.xml")
    if [[ -z $name ]]; then
        say "The API is compared with no release, since api.baseline in pom.xml names no commit."
        return 0
    fi
    if ! commit=$(git -C "$ROOT" rev-parse -q --verify "$name^{commit}" 2>/dev/null); then
        if has_history; then die "api.baseline in pom.xml names the commit $name, which this checkout lacks."; fi
        say "The API is not compared with that of $name, since this copy has no history." \
            "In a shallow clone, run: git fetch --unshallow"
        return 0
    fi
    if is_unchanged_since "$commit"; then
        say "The API is that of $name, since no library's source has changed."
        return 0
    fi
    folder=$ROOT/target/api/$commit
    [[ -e $folder/built ]] || build_commit "$commit" "$folder"
    for descriptor in "$folder"/*/src/main/java/module-info.java; do
        module=${descriptor#"$folder"/}
        module=${module%%/*}
        [[ -f $ROOT/$module/pom.xml ]] || die "The API baseline $name has the library $module, which is gone."
        mkdir -p "$ROOT/$module/target/api"
        cp "$folder/$module"/target/*.jar "$ROOT/$module/target/api/baseline.jar"
    done
    say "The API is compared with that of $name."
}
