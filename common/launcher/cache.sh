# shellcheck shell=bash
# The user's cache, which all their courses share. Any of it may be deleted at any time.

cache=${CLINIC_CACHE:-${XDG_CACHE_HOME:-${HOME:-/nonexistent}/.cache}/kernel-clinic}

# Fails if there can be none. It is private, because an instructor's hidden checks pass through it.
open_cache() {
    [[ -d $cache ]] || (umask 077 && mkdir -p -- "$cache") 2>/dev/null
    [[ -d $cache && -w $cache ]]
}

# A copy that is cut short never gets its name. Within one file system it takes no more room.
copy_whole() {
    local draft
    draft=$(mktemp -d -- "$2.partial-XXXXXX") || return 1
    { cp -al -- "$1" "$draft/copy" || cp -aT --remove-destination -- "$1" "$draft/copy"; } &&
        mv -T -- "$draft/copy" "$2"
    rm -rf -- "$draft"
    [[ -d $2 ]]
} 2>/dev/null

# keep_download FOLDER NAME VERSION, in place of any other version.
keep_download() {
    open_cache || return 0
    rm -rf -- "${cache:?}/$2"-*
    copy_whole "$1" "$cache/$2-$3" || true
}

# take_download FOLDER NAME VERSION. Fails if the cache lacks it.
take_download() {
    [[ -d $cache/$2-$3 && ! -e $1 ]] && copy_whole "$cache/$2-$3" "$1"
}
