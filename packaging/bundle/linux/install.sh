#!/bin/sh
# Puts this folder's Inkshift in your applications menu and in ~/.local/bin. The folder stays where
# it is. With --remove, takes it out of both; your data and models stay.
set -eu

fail() {
    printf 'inkshift: %s\n' "$1" >&2
    exit 2
}

case $* in
'' | --remove) ;;
*) fail "usage: install.sh [--remove]" ;;
esac

here=$(CDPATH='' cd -- "$(dirname -- "$0")" && pwd -P)
data=${XDG_DATA_HOME:-$HOME/.local/share}
link=$HOME/.local/bin/inkshift
cd "$here/share"

if [ "$*" = --remove ]; then
    find . -type f | while read -r file; do rm -f "$data/$file"; done
    if [ "$(readlink "$link")" = "$here/inkshift" ]; then rm "$link"; fi
    printf 'Inkshift is out of the menu. You can now delete %s\n' "$here"
else
    # A desktop entry gives these a meaning, and desktops differ in how they are escaped.
    case $here in
    *[\"\`\$\\%]*) fail "move $here to a path without any of \" \` \$ \\ %" ;;
    esac
    find . -type f | while read -r file; do
        mkdir -p "$data/$(dirname "$file")"
        cp "$file" "$data/$file"
    done
    {
        grep -v '^Exec=' applications/inkshift.desktop
        printf 'Exec="%s/inkshift" %%f\n' "$here"
    } >"$data/applications/inkshift.desktop"
    # A link to an earlier bundle is replaced, but not a command that pip or pipx put there.
    if [ ! -e "$link" ] || [ -d "$(dirname "$(readlink -f "$link")")/_internal" ]; then
        mkdir -p "$(dirname "$link")"
        ln -sf "$here/inkshift" "$link"
    else
        printf 'inkshift: %s is another installation, and is left as it is\n' "$link" >&2
    fi
    echo "Inkshift is in your applications menu."
fi

if command -v update-desktop-database >/dev/null; then
    update-desktop-database -q "$data/applications" || true
fi
