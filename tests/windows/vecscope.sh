#!/bin/sh
# Stands for the program in the tests that every system shares. wine.py sets the variables.

# Wine ignores a test's own folders for settings, so the window's are made links to them.
if [ -n "$DISPLAY" ] && [ -n "$XDG_STATE_HOME" ]; then
    mkdir -p "$XDG_CONFIG_HOME/vecscope" "$XDG_STATE_HOME/vecscope"
    for data in "$WINEPREFIX"/drive_c/users/*/AppData; do
        ln -sfnT "$XDG_CONFIG_HOME/vecscope" "$data/Roaming/vecscope"
        ln -sfnT "$XDG_STATE_HOME/vecscope" "$data/Local/vecscope"
    done
fi
# Those tests type into the dialogs that vecscope draws itself, unless they ask for a desktop.
[ -n "$XDG_CURRENT_DESKTOP" ] || export VECSCOPE_OWN_DIALOGS=1
DISPLAY=$VECSCOPE_DISPLAY exec "$WINELOADER" "$VECSCOPE_WINDOWS/vecscope.exe" "$@"
