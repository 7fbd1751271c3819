# shellcheck shell=bash
# Libraries built from Debian's sources, for targets that it has no packages for.

# The last is the one package that holds GNU libiconv, which only Windows needs.
libraries=(hwloc jansson libcsv sqlite3 node-iconv)

fetch_library_sources() {
    local sources=${work:?}/sources name
    ! (cd "$sources/licenses" && ls "${libraries[@]}") >/dev/null 2>&1 || return 0
    tools dpkg-source:dpkg-dev tclsh:tcl make
    rm -rf "$sources"
    mkdir -p "$sources"
    apt-get -qq update >&2 || true # the next line reads the lists
    # shellcheck disable=SC2016 # these are apt's variables
    apt-get indextargets --format 'deb-src $(REPO_URI) $(RELEASE) main' 'Origin: Debian' |
        sort -u >"$sources/debian.list"
    local options=(-o Dir::Etc::sourcelist="$sources/debian.list" -o Dir::Etc::sourceparts=-)
    private_apt "$sources" "${options[@]}" update
    private_apt "$sources" "${options[@]}" source "${libraries[@]}" 2>/dev/null
    for name in "${libraries[@]}"; do
        mv "$sources/$name"-*/ "$sources/$name"
    done
    (cd "$sources/sqlite3" && ./configure && make sqlite3.c) >/dev/null 2>&1
    sed 's/@json_inline@/inline/; s/@json_have_localeconv@/0/; s/@json_[a-z_]*@/1/' \
        "$sources/jansson/src/jansson_config.h.in" >"$sources/jansson/src/jansson_config.h"
    mkdir "$sources/licenses"
    for name in "${libraries[@]}"; do
        cp "$sources/$name/debian/copyright" "$sources/licenses/$name"
    done
}

# build_hwloc PREFIX ARCHIVER COMPILER...: only what finds and binds CPUs and memory.
build_hwloc() {
    local log=$1/hwloc.log
    mkdir hwloc
    {
        (cd hwloc && "$work/sources/hwloc/configure" --prefix="$1" --host="$("$3" -dumpmachine)" \
            --enable-static --disable-{shared,visibility,io,libxml2,libudev,cairo,cpuid} \
            --disable-dependency-tracking CC="${*:3}" AR="$2" CFLAGS='-O1 -fPIC -fvisibility=hidden') &&
            make -C hwloc/hwloc -j "$(processors)" install && make -C hwloc/include install
    } >"$log" 2>&1 || {
        say "hwloc did not build: see $log"
        return 1
    }
    describe_library "$1" hwloc "$(sed -n 's/^Version: //p' hwloc/hwloc.pc)"
}

# build_libraries PART ARCHIVER COMPILER...: into $work/PART/prefix. The page needs neither SQLite
# nor hwloc.
build_libraries() {
    local prefix=$work/$1/prefix sources=$work/sources
    local compile=("${@:3}" -O2 -fPIC -fvisibility=hidden -w -c)
    [[ ! $prefix/done -nt ${BASH_SOURCE[0]} ]] || return 0
    rm -rf "$prefix"
    mkdir -p "$prefix"/{include,lib/pkgconfig,objects}
    cp "$sources"/{jansson/src/jansson{,_config}.h,libcsv/csv.h,sqlite3/sqlite3.h} "$prefix/include"
    (
        cd "$prefix/objects" || exit
        printf '#define %s\n' {HAVE_STDINT_H,HAVE_UNISTD_H,HAVE_ATOMIC_BUILTINS}' 1' \
            'INITIAL_HASHTABLE_ORDER 3' >jansson_private_config.h
        "${compile[@]}" -I. -I../include -DHAVE_CONFIG_H "$sources"/jansson/src/*.c
        "$2" rc ../lib/libjansson.a ./*.o
        describe_library "$prefix" jansson 2.14
        "${compile[@]}" "$sources/libcsv/libcsv.c"
        "$2" rc ../lib/libcsv.a libcsv.o
        if [[ $1 == windows* ]]; then
            local iconv=$sources/node-iconv
            "${compile[@]}" -I"$iconv/support" -DICONV_CONST=const "$iconv/deps/libiconv/lib/iconv.c" \
                "$iconv/support/localcharset.c"
            "$2" rc ../lib/libiconv.a iconv.o localcharset.o
            sed 's/const char\* \* inbuf/char **inbuf/' "$iconv/support/iconv.h" >../include/iconv.h
        fi
        [[ $1 != web ]] || exit 0
        "${compile[@]}" -O1 -DSQLITE_OMIT_LOAD_EXTENSION -DSQLITE_OMIT_JSON -DHAVE_USLEEP \
            "$sources/sqlite3/sqlite3.c"
        "$2" rc ../lib/libsqlite3.a sqlite3.o
        describe_library "$prefix" sqlite3 "$(<"$sources/sqlite3/VERSION")"
        build_hwloc "$prefix" "${@:2}"
    )
    touch "$prefix/done"
}

# describe_library PREFIX NAME VERSION: for pkg-config.
describe_library() {
    printf '%s\n' "Name: $2" "Description: $2" "Version: $3" "Cflags: -I$1/include" \
        "Libs: -L$1/lib -l$2" >"$1/lib/pkgconfig/$2.pc"
}

# add_notices FOLDER LIBRARY...: what a download must carry for the libraries that are inside it.
add_notices() {
    local name
    mkdir -p "$1/licenses"
    cp "${root:?}/tools/package/cross/NOTICE" /usr/share/common-licenses/LGPL-2.1 "$1/licenses"
    for name in "${@:2}"; do
        cp "$work/sources/licenses/$name" "$1/licenses"
    done
}
