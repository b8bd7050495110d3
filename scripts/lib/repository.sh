# shellcheck shell=bash
# A local Maven repository that tests can install into. It is made of links to the user's own, so
# nothing is downloaded twice, but org/ragnavoxel is its own, so no install shadows the checkout.

REPOSITORY=$ROOT/target/repository

# users_repository [MAVEN OPTION...]: prints where the user's is.
users_repository() {
    maven -X -N "$@" validate 2>&1 | sed -n 's/^\[DEBUG\] Using local repository at //p' | sed -n 1p
}

# link_groups FROM TO EXCEPT: links the folders in FROM into TO, all but one.
link_groups() {
    local group
    mkdir -p "$1" "$2"
    for group in "$1"/*/; do
        group=${group%/}
        if [[ -d $group && ${group##*/} != "$3" ]]; then ln -s "$group" "$2/"; fi
    done
}

# hand_over FROM TO EXCEPT: moves the folders that were downloaded into FROM to TO, and leaves links.
hand_over() {
    local group
    for group in "$1"/*/; do
        group=${group%/}
        if [[ -d $group && ! -L $group && ${group##*/} != "$3" && ! -e $2/${group##*/} ]]; then
            mv "$group" "$2/" && ln -s "$2/${group##*/}" "$1/"
        fi
    done
}

# with_repository USERS COMMAND...: runs a command with a fresh REPOSITORY over the folder USERS.
with_repository() {
    local users=$1 status=0
    shift
    [[ $users == /* ]] || die "Maven did not say where its local repository is. Try: mvn -N validate"
    rm -rf "$REPOSITORY"
    link_groups "$users" "$REPOSITORY" org
    link_groups "$users/org" "$REPOSITORY/org" ragnavoxel
    "$@" || status=$?
    hand_over "$REPOSITORY" "$users" org
    hand_over "$REPOSITORY/org" "$users/org" ragnavoxel
    return "$status"
}
