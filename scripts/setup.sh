# shellcheck shell=bash
# Set-up shared by build, test and lint, which source this file. All it prints goes to standard
# error, and it never reads standard input.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)

say() {
    printf '%s\n' "$*" >&2
}

if [[ $OSTYPE != linux* ]]; then
    say "boardbench needs Linux, and this is $OSTYPE. Use a Linux container or virtual machine."
    exit 2
fi

has() {
    command -v "$1" >/dev/null
}

# Whether an empty program links with these options.
links() {
    echo 'int main(void) { return 0; }' | "${CC:-cc}" -x c - -o /dev/null "$@" &>/dev/null
}

# Whether what a Debian package provides is here, by that package or by any other means.
provided() {
    case $1 in
    g++) { has cc || has gcc || has clang; } && { has c++ || has g++ || has clang++; } ;;
    ninja-build) has ninja ;;
    gnuplot-nox) has gnuplot ;;
    binutils) has objdump ;;
    libxml2-utils) has xmllint ;;
    man-db) has man ;;
    locales) [[ -d /usr/share/i18n/locales ]] ;;
    lld) has ld.lld ;;
    binutils-aarch64-linux-gnu) has aarch64-linux-gnu-objdump ;;
    golly) has bgolly ;;
    gcc-aarch64-linux-gnu) has aarch64-linux-gnu-gcc ;;
    libc6-dev-arm64-cross) [[ -f /usr/aarch64-linux-gnu/include/stdio.h ]] ;;
    qemu-user) has qemu-aarch64 ;;
    libbenchmark-dev) pkg-config --exists benchmark 2>/dev/null ;;
    libcriterion-dev) pkg-config --exists criterion 2>/dev/null ;;
    libjansson-dev) pkg-config --exists jansson 2>/dev/null ;;
    libxxhash-dev) pkg-config --exists libxxhash 2>/dev/null ;;
    libglib2.0-dev) pkg-config --exists glib-2.0 2>/dev/null ;;
    libicu-dev) pkg-config --exists icu-uc 2>/dev/null ;;
    zlib1g-dev) pkg-config --exists zlib 2>/dev/null ;;
    libjemalloc-dev) links -ljemalloc ;;
    libmimalloc-dev) links -lmimalloc ;;
    libclang-rt-dev) ! has clang || CC=clang links -fprofile-instr-generate ;;
    libtool) has libtoolize ;;
    llvm) ! has clang || has "$(clang -print-prog-name=llvm-profdata)" ;;
    libomp-dev) ! has clang || clang -fopenmp -include omp.h -E -x c /dev/null &>/dev/null ;;
    libbenchmark-tools) [[ -f /usr/share/benchmark/compare.py ]] ;;
    python3-scipy) /usr/bin/python3 -c 'import scipy' 2>/dev/null ;;
    *) has "$1" ;;
    esac
}

missing() {
    local package
    for package; do
        provided "$package" || printf '%s\n' "$package"
    done
}

apt_install() {
    local apt=(env DEBIAN_FRONTEND=noninteractive apt-get -q) package
    if [[ -n ${BOARDBENCH_NO_INSTALL:-} ]] || ! has apt-get; then
        return 1
    fi
    if ((EUID != 0)); then
        has sudo || return 1
        apt=(sudo "${apt[@]}")
    fi
    say "Installing with apt: $*"
    # One unreachable source fails the update, yet the install may still work.
    "${apt[@]}" update </dev/null >&2 || true
    apt+=(install -y --no-install-recommends)
    "${apt[@]}" "$@" </dev/null >&2 && return
    # apt installs none if the distribution lacks one.
    for package; do
        "${apt[@]}" "$package" </dev/null >&2 || true
    done
}

# install_packages NEEDED... [-- WANTED...]: stops without a needed one, goes on without a wanted one.
install_packages() {
    local needed=() absent=()
    while (($# > 0)) && [[ $1 != -- ]]; do
        needed+=("$1")
        shift
    done
    (($# == 0)) || shift

    mapfile -t absent < <(missing "${needed[@]}" "$@")
    ((${#absent[@]} > 0)) || return 0
    apt_install "${absent[@]}" || true

    mapfile -t absent < <(missing "${needed[@]}")
    if ((${#absent[@]} > 0)); then
        say "Please install these packages (Debian's names), then try again: ${absent[*]}"
        exit 2
    fi
    mapfile -t absent < <(missing "$@")
    ((${#absent[@]} == 0)) || say "Going on without these packages (Debian's names): ${absent[*]}"
}

# shellcheck disable=SC2034 # for the scripts that source this
build_packages=(g++ cmake ninja-build pkg-config libbenchmark-dev libjansson-dev libxxhash-dev
    zlib1g-dev libglib2.0-dev libicu-dev)

# With these too, no test skips itself for want of a package.
# shellcheck disable=SC2034
test_packages=(gcc clang libomp-dev libclang-rt-dev llvm lld binutils binutils-aarch64-linux-gnu git
    git-lfs ccache make meson autoconf automake libtool valgrind hyperfine libjemalloc-dev
    libmimalloc-dev gnuplot-nox golly libbenchmark-tools python3-scipy locales man-db zsh libxml2-utils)

# configure FOLDER [CMAKE_OPTION...]
configure() {
    local folder=$1 log
    shift
    [[ -f $folder/CMakeCache.txt ]] || set -- -G Ninja "$@"
    if ! log=$(cmake -S "$root" -B "$folder" "$@" 2>&1 </dev/null); then
        say "$log"
        exit 2
    fi
}

# build FOLDER TARGET...
build() {
    local folder=$1
    shift
    cmake --build "$folder" --target "$@" </dev/null >&2 || exit 2
}

# Counts the verdicts that it reads, one to a line.
tally() {
    sort | uniq -c | sort -rn | awk '{ count = $1; $1 = ""; printf "%s%d%s", (NR > 1 ? ", " : ""), count, $0 } END { print "" }'
}
