# shellcheck shell=bash
# Maps the names of examples to their classes. A program with options of its own is a package with
# a class Main; a sample is one file in the package samples, and first-world names FirstWorld.

EXAMPLES_PACKAGE=org.ragnavoxel.examples

# Prints a line an example: its name and its main class.
list_examples() {
    local file name folder=$ROOT/examples/src/main/java/${EXAMPLES_PACKAGE//.//}
    for file in "$folder"/*/Main.java; do
        name=${file%/*}
        if [[ -f $file ]]; then echo "${name##*/} $EXAMPLES_PACKAGE.${name##*/}.Main"; fi
    done
    for file in "$folder"/samples/*.java; do
        name=${file##*/}
        name=${name%.java}
        if [[ -f $file && $name != package-info ]]; then
            echo "$(sed -E 's/(.)([[:upper:]])/\1-\2/g' <<<"$name" | LC_ALL=C tr '[:upper:]' '[:lower:]')" \
                "$EXAMPLES_PACKAGE.samples.$name"
        fi
    done
}

# Sets MAIN_CLASS, or stops with the names that there are.
# shellcheck disable=SC2034
require_example() {
    local name names=''
    while read -r name MAIN_CLASS; do
        if [[ $name == "$1" ]]; then return 0; fi
        names="${names:+$names, }$name"
    done <<<"$(list_examples)"
    die "There is no example named '$1'. The examples are: $names."
}
