# shellcheck shell=sh disable=SC2154
# The part of ./run that finds what a Linux system lacks, and installs it where apt is at hand.
# What can't be installed is left in $advice.

# What Qt's Core, Gui, Widgets, DBus and Svg libraries and its xcb, offscreen and printer plug-ins
# link to, each with its Debian package. Libraries are looked for by file, since package names
# differ between releases.
QT_LIBRARIES='
libEGL.so.1 libegl1
libGL.so.1 libgl1
libX11-xcb.so.1 libx11-xcb1
libX11.so.6 libx11-6
libcups.so.2 libcups2
libdbus-1.so.3 libdbus-1-3
libfontconfig.so.1 libfontconfig1
libfreetype.so.6 libfreetype6
libglib-2.0.so.0 libglib2.0-0
libxcb-cursor.so.0 libxcb-cursor0
libxcb-icccm.so.4 libxcb-icccm4
libxcb-image.so.0 libxcb-image0
libxcb-keysyms.so.1 libxcb-keysyms1
libxcb-randr.so.0 libxcb-randr0
libxcb-render-util.so.0 libxcb-render-util0
libxcb-render.so.0 libxcb-render0
libxcb-shape.so.0 libxcb-shape0
libxcb-shm.so.0 libxcb-shm0
libxcb-sync.so.1 libxcb-sync1
libxcb-util.so.1 libxcb-util1
libxcb-xfixes.so.0 libxcb-xfixes0
libxcb-xkb.so.1 libxcb-xkb1
libxcb.so.1 libxcb1
libxkbcommon-x11.so.0 libxkbcommon-x11-0
libxkbcommon.so.0 libxkbcommon0
libzstd.so.1 libzstd1
'

missing_libraries() {
    known=$(PATH=$PATH:/sbin:/usr/sbin ldconfig -p 2>/dev/null) || return 0
    # A 64-bit library is listed as "NAME (libc6,ARCHITECTURE)"; a 32-bit one won't do.
    printf '%s\n' "$known" "$QT_LIBRARIES" | awk '
        $2 ~ /^\(libc6,.*64/ { found[$1] }
        NF == 2 && $1 ~ /^lib/ && !($1 in found) { print $2 }'
}

missing_packages() {
    missing_libraries
    find /usr/share/fonts -name '*.[ot]t[fc]' 2>/dev/null | grep -q . || echo fonts-dejavu-core
    if $needs_venv && ! find_python 'import ensurepip' >/dev/null; then
        if python=$(find_python pass); then
            "$python" -c 'import sys; print("python%d.%d-venv" % sys.version_info[:2])'
        elif ! has python3; then
            echo python3-venv
        fi
    fi
    if [ "$purpose" = test ]; then
        has chromium || has chromium-browser || has google-chrome || echo chromium
        has Xvfb || echo xvfb
        has appstreamcli || echo appstream
        has desktop-file-validate || echo desktop-file-utils
        has objdump || echo binutils
        for program in xauth xdotool openbox; do has $program || echo $program; done
    fi
}

# The arguments are what goes before apt-get, if anything.
apt_install() {
    # One unreachable source fails the update, though the others may have all that is needed.
    "$@" apt-get update -qq >&2 </dev/null || true
    # shellcheck disable=SC2086
    "$@" env DEBIAN_FRONTEND=noninteractive \
        apt-get install -qq --no-install-recommends $packages >&2 </dev/null
}

user_agrees() {
    [ -t 0 ] && [ -t 2 ] && has sudo || return 1
    printf 'Run that now? [Y/n] ' >&2
    read -r answer || return 1
    case $answer in '' | [Yy]*) return 0 ;; *) return 1 ;; esac
}

provide_system_packages() {
    packages=$(missing_packages | xargs)
    [ -n "$packages" ] || return 0
    if ! has apt-get; then
        advice="GM Screen needs your system's packages for what Debian calls: $packages"
        say "$advice"
        return 0
    fi
    advice="GM Screen needs some system packages. This installs them:
    sudo apt-get update && sudo apt-get install --no-install-recommends $packages"
    if [ "$(id -u)" = 0 ]; then
        say "Installing system packages: $packages"
        if apt_install; then advice=; else say "$advice"; fi
    else
        say "$advice"
        if user_agrees && apt_install sudo; then advice=; fi
    fi
}

# For a build server, where root installs the packages and someone else runs the tests.
install_for_tests() {
    say() { printf '%s\n' "$*" >&2; }
    has() { command -v "$1" >/dev/null 2>&1; }
    purpose='test' needs_venv=false advice=
    provide_system_packages
    [ -z "$advice" ]
}
