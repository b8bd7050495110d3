# shellcheck shell=bash
# Builds a module and what it needs into a folder of jars, when their sources have changed.

# Prints a line a module, with a checksum of the names and contents of what it is built from.
# Arguments are further tests for find.
fingerprints() (
    cd "$ROOT" || exit
    for pom in */pom.xml; do
        module=${pom%/*}
        printf '%s ' "$module"
        find pom.xml .mvn scripts/lib/jvm.options "$module" \( -path "$module/target" -o -path examples/starter \) \
            -prune -o -type f ! -name '.*' "$@" -exec cksum {} + | LC_ALL=C sort | cksum
    done
)

# Maven goes by timestamps and keeps removed resources, so a module that changed starts afresh.
# discard_changed FINGERPRINTS FOLDER, where FOLDER is what Maven builds into within each module.
discard_changed() {
    local module sum output
    while read -r module sum; do
        output=$ROOT/$module/$2
        if [[ $(cat "$output/sources.cksum" 2>/dev/null) != "$sum" ]]; then
            rm -rf "$output"/{classes,test-classes,maven-status} "$output"/generated-* "$output"/*.jar
            mkdir -p "$output"
            echo "$sum" >"$output/sources.cksum"
        fi
    done <<<"$1"
}

# Runs a command while no other script builds in this checkout. The link names its owner's process.
with_build_lock() (
    lock=$ROOT/target/build.lock
    mkdir -p "$ROOT/target" 2>/dev/null || true
    [[ -w $ROOT/target ]] || die "Cannot build: $ROOT/target is not writable."
    until ln -s $$ "$lock" 2>/dev/null; do
        if owner=$(readlink "$lock") && ! kill -0 "$owner" 2>/dev/null; then rm -f "$lock"; fi
        sleep 0.2
    done
    trap 'rm -f "$lock"' EXIT
    "$@"
)

is_built() { [[ -d $JARS && $(cat "$JARS.cksum" 2>/dev/null) == "$1" ]]; }

rebuild() {
    local module=$1 sums=$2 jars
    if is_built "$sums"; then return 0; fi
    progress "Building $module..."
    rm -f "$JARS.cksum"
    discard_changed "$sums" target
    quietly maven -q -pl "$module" -am -Dmaven.test.skip=true package \
        org.apache.maven.plugins:maven-dependency-plugin:3.8.1:build-classpath \
        -DincludeScope=runtime -Dmdep.outputFile=target/class-path -Dmdep.regenerateFile=true ||
        die "The build failed."
    IFS=: read -r -a jars <"$ROOT/$module/target/class-path" || true
    # These are copies, so that a later build does not change the jars under a running game.
    rm -rf "$JARS"
    mkdir -p "$JARS"
    cp "$ROOT/$module"/target/*.jar ${jars[@]+"${jars[@]}"} "$JARS"
    # An earlier Maven run may have left this one, which holds old copies of all the others.
    rm -f "$JARS/benchmarks.jar"
    echo "$sums" >"$JARS.cksum"
}

build_module() {
    local sums
    require_jdk
    JARS=$ROOT/target/jars/$1
    sums=$(fingerprints ! -path '*/src/test/*')
    if is_built "$sums"; then return 0; fi
    require_maven
    with_build_lock rebuild "$1" "$sums"
}
