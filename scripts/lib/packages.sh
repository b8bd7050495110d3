# shellcheck shell=bash
# Finds out which system packages are missing, and installs them with apt.

# Looks for a manifest in the places where the Vulkan loader does.
has_vulkan_manifest() {
    local pattern=$1 folder folders
    IFS=: read -r -a folders <<<"${XDG_CONFIG_HOME:-${HOME:-}/.config}:${XDG_CONFIG_DIRS:-$SYSTEM_ROOT/etc/xdg}\
:$SYSTEM_ROOT/etc:${XDG_DATA_HOME:-${HOME:-}/.local/share}\
:${XDG_DATA_DIRS:-$SYSTEM_ROOT/usr/local/share:$SYSTEM_ROOT/usr/share}"
    for folder in "${folders[@]}"; do
        if compgen -G "$folder/vulkan/$pattern" >/dev/null; then return 0; fi
    done
    return 1
}

has_library() {
    local folder folders
    IFS=: read -r -a folders <<<"${LD_LIBRARY_PATH:-}:$SYSTEM_ROOT/usr/lib:$SYSTEM_ROOT/usr/lib64"
    for folder in "${folders[@]}"; do
        if [[ -n $folder && -e $folder/$1 ]]; then return 0; fi
    done
    [[ $(PATH=$PATH:$SYSTEM_ROOT/sbin ldconfig -p 2>/dev/null) == *"$1 "* ]]
}

is_met() {
    case $1 in
        loader) has_library libvulkan.so.1 ;;
        driver)
            [[ -n ${VK_DRIVER_FILES:-}${VK_ADD_DRIVER_FILES:-}${VK_ICD_FILENAMES:-} ]] ||
                has_vulkan_manifest 'icd.d/*.json'
            ;;
        layers)
            [[ -n ${VK_LAYER_PATH:-}${VK_ADD_LAYER_PATH:-} ]] ||
                has_vulkan_manifest 'explicit_layer.d/*khronos_validation*.json'
            ;;
        *) have "$1" ;;
    esac
}

# Prints the package that meets a need under a package manager.
package_for() {
    case $1:$2 in
        apt:loader) echo libvulkan1 ;;
        dnf:loader) echo vulkan-loader ;;
        pacman:loader) echo vulkan-icd-loader ;;
        pacman:driver) echo vulkan-swrast ;;
        *:driver) echo mesa-vulkan-drivers ;;
        apt:layers) echo vulkan-validationlayers ;;
        *:layers) echo vulkan-validation-layers ;;
        apt:Xvfb) echo xvfb ;;
        dnf:Xvfb) echo xorg-x11-server-Xvfb ;;
        pacman:Xvfb) echo xorg-server-xvfb ;;
        apt:xz) echo xz-utils ;;
        dnf:shellcheck) echo ShellCheck ;;
        apt:jdk) echo openjdk-25-jdk-headless ;;
        dnf:jdk) echo java-25-openjdk-devel ;;
        pacman:jdk) echo jdk25-openjdk ;;
        brew:jdk) echo openjdk@25 ;;
        *) echo "$2" ;;
    esac
}

# Prints the one command that installs the needs with this machine's package manager.
install_command() {
    local manager=apt command='sudo apt-get update && sudo apt-get install -y' need
    if have apt-get; then
        :
    elif have dnf; then
        manager=dnf command='sudo dnf install -y'
    elif have pacman; then
        manager=pacman command='sudo pacman -S --needed'
    elif [[ $OSTYPE == darwin* ]]; then
        manager=brew command='brew install'
    fi
    for need; do command="$command $(package_for "$manager" "$need")"; done
    echo "$command"
}

is_root() { [[ $(id -u) == 0 ]]; }

# sudo may ask for a password only where someone can type it.
can_use_apt() {
    have apt-get && { is_root || { have sudo && { [[ -t 0 && -t 2 ]] || sudo -n true 2>/dev/null; }; }; }
}

apt_get() {
    local command=(env DEBIAN_FRONTEND=noninteractive apt-get -q -o DPkg::Lock::Timeout=120 "$@")
    is_root || command=(sudo "${command[@]}")
    quietly "${command[@]}"
}

# One unreachable source makes the update fail, while the others may still have what is needed.
apt_update() {
    [[ -n ${apt_updated:-} ]] || apt_get update || true
    apt_updated=yes
}

apt_install() {
    can_use_apt || return 1
    say "Installing with apt: $*"
    apt_update
    apt_get install -y --no-install-recommends "$@"
}

# Installs what is missing of: loader, driver, layers, or the name of a program. Where it cannot,
# it prints the command that would, and fails.
require_packages() {
    local need missing=() packages=()
    for need; do
        # Elsewhere Vulkan comes with the system or with LWJGL, and there is no X server.
        if [[ $OSTYPE != linux* && $need =~ ^(loader|driver|layers|Xvfb|xdotool|weston|xz)$ ]]; then continue; fi
        if ! is_met "$need"; then
            missing+=("$need")
            packages+=("$(package_for apt "$need")")
        fi
    done
    if ((${#missing[@]} == 0)) || apt_install "${packages[@]}"; then return 0; fi
    say "Some system packages are missing and could not be installed. Run: $(install_command "${missing[@]}")"
    return 1
}
