# shellcheck shell=bash
# Finds JDK 25 and Maven, or installs them.

JDK_VERSION=25

# Prints the feature version of the JDK in a folder; nothing for a runtime without a compiler.
jdk_version() {
    if [[ -x $1/bin/javac && -r $1/release ]]; then
        sed -n 's/^JAVA_VERSION="\([0-9]*\).*/\1/p' "$1/release"
    fi
}

follow_links() {
    local path=$1 target
    while [[ -L $path ]]; do
        target=$(readlink "$path")
        if [[ $target == /* ]]; then path=$target; else path=${path%/*}/$target; fi
    done
    printf '%s\n' "$path"
}

# Prints the folders that may hold a JDK, the user's own choice first.
jdk_candidates() {
    local javac home=${HOME:-}
    printf '%s\n' "${JAVA_HOME:-}"
    type -ap javac | while IFS= read -r javac; do
        javac=$(follow_links "$javac")
        printf '%s\n' "${javac%/*}/.."
    done
    if [[ -x $SYSTEM_ROOT/usr/libexec/java_home ]]; then
        "$SYSTEM_ROOT/usr/libexec/java_home" -v "$JDK_VERSION" 2>/dev/null || true
    fi
    printf '%s\n' "$SYSTEM_ROOT"/usr/{lib/jvm,lib64/jvm,java}/* "$SYSTEM_ROOT"/{opt,opt/java,usr/local}/*{jdk,java}* \
        "${SDKMAN_DIR:-$home/.sdkman}"/candidates/java/* \
        "$home"/{.jdks,.gradle/jdks,.asdf/installs/java,.local/share/mise/installs/java}/* \
        {"$SYSTEM_ROOT","$home"}/Library/Java/JavaVirtualMachines/*/Contents/Home \
        "$SYSTEM_ROOT"/{opt/homebrew,usr/local}/opt/openjdk*/libexec/openjdk.jdk/Contents/Home \
        "$CACHE/jdk/lib/jvm"
}

# Sets JAVA_HOME to a JDK 25, or else to a newer one, which the lint may not know yet.
find_jdk() {
    local folder version found=''
    while IFS= read -r folder; do
        version=$(jdk_version "$folder")
        if [[ $version == "$JDK_VERSION" ]]; then
            found=$folder
            break
        fi
        if [[ -z $found && ${version:-0} -gt $JDK_VERSION ]]; then found=$folder; fi
    done <<<"$(jdk_candidates)"
    [[ -n $found ]] || return 1
    JAVA_HOME=$(CDPATH='' cd -P -- "$found" && pwd)
    export JAVA_HOME
}

apt_install_jdk() {
    local package
    can_use_apt || return 1
    say "No JDK $JDK_VERSION was found. Asking apt for one."
    apt_update
    for package in "$(package_for apt jdk)" "temurin-$JDK_VERSION-jdk"; do
        if apt_offers "$package"; then
            apt_install "$package"
            return
        fi
    done
    return 1
}

apt_offers() { [[ $(LC_ALL=C apt-cache policy "$1" 2>/dev/null) == *Candidate:\ [0-9]* ]]; }

# conda_install FOLDER PACKAGE [OPTION...]
conda_install() {
    local folder=$CACHE/$1 tool
    shift
    for tool in micromamba "${MAMBA_EXE:-mamba}" "${CONDA_EXE:-conda}"; do
        have "$tool" || continue
        say "Installing with ${tool##*/}, from conda-forge into $folder: $1"
        mkdir -p "$CACHE"
        rm -rf "$folder"
        if quietly "$tool" create -y -p "$folder" --override-channels -c conda-forge "$@"; then return 0; fi
        rm -rf "$folder"
    done
    return 1
}

jdk_install_command() {
    if [[ -d ${SDKMAN_DIR:-${HOME:-}/.sdkman} ]]; then
        echo "sdk install java $JDK_VERSION-tem"
    elif have apt-get && ! apt_offers "$(package_for apt jdk)"; then
        echo "micromamba create -y -p '$CACHE/jdk' -c conda-forge openjdk=$JDK_VERSION"
    else
        install_command jdk
    fi
}

require_jdk() {
    find_jdk || { apt_install_jdk && find_jdk; } || { conda_install jdk "openjdk=$JDK_VERSION" && find_jdk; } ||
        die "JDK $JDK_VERSION is needed, and none could be found or installed." \
            "Point JAVA_HOME at one, or run: $(jdk_install_command)"
}

find_maven() {
    for MAVEN in "$(type -P mvn)" "${MAVEN_HOME:+$MAVEN_HOME/bin/mvn}" \
        "${SDKMAN_DIR:-${HOME:-}/.sdkman}/candidates/maven/current/bin/mvn" "$CACHE/maven/bin/mvn"; do
        if [[ -x $MAVEN ]]; then return 0; fi
    done
    return 1
}

require_maven() {
    find_maven || { apt_install maven && find_maven; } || { conda_install maven maven --no-deps && find_maven; } ||
        die "Maven is needed, and could not be found or installed. Run: $(install_command maven)"
}

# Runs Maven at the top of the project, on the JDK that require_jdk chose.
maven() { (cd "$ROOT" && "$MAVEN" -B -ntp -Dstyle.color=never "$@"); }
