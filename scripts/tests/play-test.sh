#!/usr/bin/env bash
# Tests when scripts/play builds, and what it hands to the JVM.
# shellcheck disable=SC2016 # The bodies of fakes are expanded when they run.
# shellcheck source=scripts/tests/harness.sh
source "$(dirname -- "$0")/harness.sh"

set_up() {
    export JAVA_HOME=$BOX/jdk VK_DRIVER_FILES=driver.json LD_LIBRARY_PATH=$BOX/system
    touch "$BOX/system/libvulkan.so.1"
    fake_jdk "$JAVA_HOME" 25 'echo "WARNING: Using incubator modules: jdk.incubator.vector" >&2; '"${1:-}"
    fake mvn 'echo chatter; touch examples/target/examples.jar "engine/target/an engine.jar"
        printf %s "$PWD/engine/target/an engine.jar" >examples/target/class-path'
}

play() { "$BOX/project/scripts/play" "$@"; }

test_it_builds_only_when_sources_change() {
    local source=project/engine/src/main
    set_up
    expect_equal "$(play --headless 2>&1)" ""
    mkdir project/engine/src/test
    touch project/engine/src/test/ATest.java project/pom.xml
    play --headless
    expect_calls "mvn " 1
    touch $source/A.java && play --headless
    echo changed >$source/A.java && play --headless
    mv $source/A.java $source/B.java && play --headless
    mkdir project/engine/target/classes
    rm $source/B.java && play --headless
    expect_calls "mvn " 5
    [[ ! -e project/engine/target/classes ]] || fail "the classes of removed sources were kept"
}

test_a_failed_build_is_shown_and_tried_again() {
    set_up
    fake mvn 'echo "[ERROR] A.java:1"; exit 1'
    if play --headless >out 2>said || play --headless; then fail "it went on"; fi
    expect_equal "$(cat out)" ""
    expect_in "$(cat said)" "[ERROR] A.java:1"
    expect_calls "mvn " 2
    expect_calls "java " 0
}

test_the_lock_of_a_killed_build_is_taken_over() {
    set_up
    mkdir project/target
    ln -s "$(bash -c 'echo $$')" project/target/build.lock
    play --headless
    expect_calls "java " 1
}

test_through_a_link_the_game_gets_the_callers_folder_and_arguments() {
    local output status=0
    set_up 'printf "<%s>" "$PWD" "$@"; echo "it broke" >&2; exit 3'
    ln -s ../project/scripts/play bin/fly
    output=$(JAVA_OPTS='-Xmx512m -Dall=*' DISPLAY=:0 fly --report "a b.json" 2>&1) || status=$?
    expect_equal "$status" 3
    expect_equal "$output" "<$BOX><@$BOX/project/scripts/lib/jvm.options>\
<-XX:SoftMaxHeapSize=512m><-Xmx512m><-Dall=*><-cp>\
<$BOX/project/target/jars/examples/*><org.ragnavoxel.examples.game.Main><--report><a b.json>it broke"
}

test_with_no_display_it_prints_the_path_of_the_picture() {
    set_up
    expect_equal "$(play)" "$BOX/project/target/game.png"
    expect_calls "Main --headless --screenshot $BOX/project/target/game.png" 1
    expect_equal "$(play first-world --screenshot a.png)" "$BOX/a.png"
    expect_calls "-Dragna.headless=true -Dragna.frames=1 -Dragna.screenshot=a.png org.ragnavoxel.examples.samples.FirstWorld" 1
}

test_a_sample_that_draws_nothing_prints_no_path() {
    set_up
    expect_equal "$(play server)" ""
    expect_calls "/* org.ragnavoxel.examples.samples.Server" 1
    if play server --screenshot a.png; then fail "it went on"; fi
}

test_a_sample_takes_a_size() {
    set_up
    play first-world --size 320x180
    expect_calls "-Dragna.size=320x180" 1
    if play first-world --size 320; then fail "it went on"; fi
}

test_an_unknown_example_or_option_is_refused_before_the_build() {
    set_up
    if play second-world 2>said || play first-world --fast || play first-world --frames 0 ||
        play first-world --screenshot no/a.png; then fail "it went on"; fi
    expect_equal "$(cat said)" "There is no example named 'second-world'. The examples are: game, first-world, server."
    expect_calls "mvn " 0
}

run_tests
