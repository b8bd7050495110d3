# shellcheck shell=bash
# Packs jars, a Java runtime and a launcher into a .tar.xz.
#
# Compressing the runtime and the libraries takes most of the time, and they rarely change. So they
# are kept as one xz stream that holds a tar without its end mark, and the project's own jars follow
# in a second stream. Together the two are an ordinary archive.

# What flags, profiling and service look-ups need, which jdeps cannot see.
RUNTIME_MODULES=jdk.incubator.vector,jdk.jfr,jdk.management,jdk.unsupported,java.logging

# Tools start sooner without the optimising compiler.
jdk_tool() { "$JAVA_HOME/bin/$1" -J-XX:TieredStopAtLevel=1 "${@:2}"; }

pack_jars() { quietly "$JAVA_HOME/bin/java" -XX:TieredStopAtLevel=1 "$ROOT/scripts/lib/PackJars.java" "$@"; }

# modules_for JAR...: prints the JDK modules that the jars' classes refer to.
modules_for() {
    local jar scanned=()
    # The jars of a library's natives share one module name, which jdeps refuses.
    for jar; do if [[ $jar != *-natives-* ]]; then scanned+=("$jar"); fi; done
    # A jar with no descriptor counts as a module only on the module path. Warnings come first.
    jdk_tool jdeps --multi-release "$JDK_VERSION" --ignore-missing-deps --print-module-deps \
        --module-path "$(IFS=: && echo "${scanned[*]}")" "${scanned[@]}" | tail -n 1
}

link_runtime() {
    local runtime=$1 modules=$2
    quietly jdk_tool jlink --add-modules "$modules" --no-header-files --no-man-pages \
        --strip-java-debug-attributes --output "$runtime" ||
        die "jlink could not make a runtime from $JAVA_HOME. Some JDKs, conda-forge's among them, are built" \
            "without what it needs: point JAVA_HOME at another JDK $JDK_VERSION, such as Temurin."
    # The archive of the JDK's classes shortens the start, and must be made under the game's flags.
    quietly "$runtime/bin/java" "@$JVM_OPTIONS" -Xshare:dump || die "The runtime made from $JAVA_HOME does not start."
}

write_launcher() {
    cp "$JVM_OPTIONS" "$ROOT/scripts/lib/launch.sh" "$1/lib"
    sed "s/@MAIN_CLASS@/$2/" "$ROOT/scripts/lib/launcher.sh" >"$1/play"
    chmod +x "$1/play"
}

# tar_of FOLDER NAME: in blocks of 512 bytes, so that the end mark is exactly the last 1,024.
tar_of() { COPYFILE_DISABLE=1 tar -b 1 -C "$1" -cf - "$2"; }

# write_base FILE NAME MODULES JAR...
write_base() {
    local file=$1 name=$2 modules=$3 folder=$WORK/base
    shift 3
    progress "Packing the runtime and the libraries, which later bundles reuse..."
    mkdir -p "$folder/$name/lib"
    link_runtime "$folder/$name/runtime" "$modules"
    pack_jars "$folder/$name/lib" "$@"
    tar_of "$folder" "$name" >"$WORK/base.tar"
    head -c "$(($(wc -c <"$WORK/base.tar") - 1024))" "$WORK/base.tar" | xz -6 -T0 >"$WORK/base.xz"
    mv "$WORK/base.xz" "$file"
}

# write_archive FILE NAME JARS MAIN_CLASS, where NAME is the folder that the archive unpacks to.
write_archive() {
    local file=$1 name=$2 jars=$3 jar own=() libraries=() modules base
    WORK=${file%/*}/work
    rm -rf "$WORK"
    mkdir -p "$WORK/own/$name/lib"
    for jar in "$jars"/*.jar; do
        if [[ ${jar##*/} == ragna-* ]]; then own+=("$jar"); else libraries+=("$jar"); fi
    done
    modules=$RUNTIME_MODULES,$(modules_for "$jars"/*.jar) || die "jdeps could not read the jars: $modules"

    base=${file%/*}/$name.base.$({ echo "$JAVA_HOME $modules" &&
        cksum "$JAVA_HOME/release" "$ROOT"/scripts/lib/{archive.sh,PackJars.java,jvm.options} "${libraries[@]}"; } |
        cksum | tr ' ' -)
    if [[ ! -f $base ]]; then
        rm -f "${base%.*}".*
        write_base "$base" "$name" "$modules" "${libraries[@]}"
    fi

    pack_jars "$WORK/own/$name/lib" "${own[@]}"
    write_launcher "$WORK/own/$name" "$4"
    cp "$ROOT/LICENSE" "$WORK/own/$name"
    { cat "$base" && tar_of "$WORK/own" "$name" | xz -6; } >"$WORK/archive"
    mv "$WORK/archive" "$file"
    rm -rf "$WORK"
}
