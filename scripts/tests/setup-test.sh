#!/usr/bin/env bash
# Tests how the scripts find and install a JDK, Maven and system packages.
# shellcheck disable=SC2016 # The bodies of fakes are expanded when they run.
# shellcheck source=scripts/tests/harness.sh
source "$(dirname -- "$0")/harness.sh"

load() {
    # shellcheck source=scripts/lib/common.sh
    source "$BOX/project/scripts/lib/common.sh"
    SYSTEM_ROOT=$BOX/system
    fake id "echo ${1:-0}"
}

fake_conda() {
    fake_jdk "$BOX/packed/lib/jvm" 25.0.2-internal
    fake_at "$BOX/packed/bin/mvn"
    fake "$1" "cp -R '$BOX/packed' \"\$4\""
}

test_an_old_default_is_passed_over_for_25_before_a_newer_one() {
    load
    fake_jdk "$BOX/old" 17.0.15
    fake_jdk "$SYSTEM_ROOT/usr/lib/jvm/a-26" 26
    fake_jdk "$HOME/.sdkman/candidates/java/25-tem" 25.0.1
    JAVA_HOME=$BOX/old
    require_jdk
    expect_equal "$JAVA_HOME" "$HOME/.sdkman/candidates/java/25-tem"
    rm -r "$JAVA_HOME"
    require_jdk
    expect_equal "$JAVA_HOME" "$SYSTEM_ROOT/usr/lib/jvm/a-26"
}

test_a_jdk_is_found_through_links_on_the_path() {
    load
    fake_jdk "$BOX/my jdk" 25
    ln -s "../my jdk/bin/javac" "$BOX/bin/javac"
    require_jdk
    expect_equal "$JAVA_HOME" "$BOX/my jdk"
}

test_macos_is_asked_for_its_jdk() {
    load
    fake_jdk "$BOX/mac" 25.0.3
    fake_at "$SYSTEM_ROOT/usr/libexec/java_home" "echo '$BOX/mac'"
    require_jdk
    expect_equal "$JAVA_HOME" "$BOX/mac"
}

test_apt_installs_a_jdk_in_place_of_a_runtime_without_a_compiler() {
    load
    fake_jdk "$BOX/jre" 25
    cp -R "$BOX/jre" "$BOX/packed"
    rm "$BOX/jre/bin/javac"
    JAVA_HOME=$BOX/jre
    mkdir -p "$SYSTEM_ROOT/usr/lib/jvm"
    fake apt-cache 'echo "  Candidate: 25.0.1+8-1"'
    fake apt-get "if [[ \$* == *install* ]]; then cp -R '$BOX/packed' '$SYSTEM_ROOT/usr/lib/jvm/new'; fi"
    require_jdk 2>said
    expect_equal "$JAVA_HOME" "$SYSTEM_ROOT/usr/lib/jvm/new"
    expect_in "$(cat said)" "Installing with apt: openjdk-25-jdk-headless"
}

test_micromamba_installs_once_where_apt_has_no_jdk() {
    load
    fake apt-get
    fake apt-cache 'echo "  Candidate: (none)"'
    fake_conda micromamba
    require_jdk
    unset JAVA_HOME
    require_jdk
    expect_equal "$JAVA_HOME" "$HOME/.cache/ragnavoxel/jdk/lib/jvm"
    expect_calls "-c conda-forge openjdk=25" 1
    expect_calls " install " 0
}

test_conda_installs_maven_after_micromamba_fails() {
    load
    fake micromamba 'exit 1'
    fake_conda conda
    require_maven
    expect_equal "$MAVEN" "$HOME/.cache/ragnavoxel/maven/bin/mvn"
}

test_with_no_way_to_install_a_jdk_the_command_is_printed() {
    load 1000
    fake dnf
    if (require_jdk) 2>said; then fail "it went on"; fi
    expect_in "$(cat said)" "run: sudo dnf install -y java-25-openjdk-devel"
}

test_only_missing_packages_are_installed_and_through_sudo() {
    load 1000
    fake sudo '[[ $1 == -n ]] || exec "$@"'
    fake apt-get
    fake xdotool
    fake ldconfig 'echo "libvulkan.so.1 (libc6,x86-64) => /lib/libvulkan.so.1"'
    expect_equal "$(require_packages loader driver layers Xvfb xdotool 2>said)" ""
    expect_equal "$(cat said)" "Installing with apt: mesa-vulkan-drivers vulkan-validationlayers xvfb"
    expect_calls "sudo env DEBIAN_FRONTEND=noninteractive apt-get" 2
}

test_nothing_is_said_when_all_is_there() {
    load
    fake apt-get
    mkdir -p "$SYSTEM_ROOT"/{etc/vulkan/icd.d,usr/share/vulkan/explicit_layer.d,usr/lib64}
    touch "$SYSTEM_ROOT"/{etc/vulkan/icd.d/gpu.json,usr/lib64/libvulkan.so.1} \
        "$SYSTEM_ROOT/usr/share/vulkan/explicit_layer.d/VkLayer_khronos_validation.json"
    require_packages loader driver layers 2>said
    expect_equal "$(cat said "$CALLS")" ""
}

test_without_the_right_to_install_the_command_is_printed() {
    load 1000
    fake apt-get
    fake sudo 'exit 1'
    if require_packages loader driver 2>said; then fail "it went on"; fi
    expect_in "$(cat said)" "sudo apt-get install -y libvulkan1 mesa-vulkan-drivers"
    expect_calls apt-get 0
}

test_a_failed_install_shows_its_cause_and_the_command() {
    load
    fake apt-get 'echo "E: No space left"; exit 100'
    if require_packages Xvfb 2>said; then fail "it went on"; fi
    expect_in "$(cat said)" "E: No space left"
    expect_in "$(cat said)" "sudo apt-get install -y xvfb"
}

run_tests
