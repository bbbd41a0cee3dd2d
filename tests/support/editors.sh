#!/usr/bin/env bash
# Sourced by the tests that drive real editors.

# Sets `prefix` to an environment of its own that holds the conda-forge package, or skips the test.
# A second argument names its program, if that differs.
need_editor() {
  prefix=${XDG_CACHE_HOME:-$HOME/.cache}/codex-lsp-tests/${1/=/-}
  [[ -x $prefix/bin/${2:-${1%=*}} ]] && return
  if ! command -v micromamba >/dev/null; then
    echo "skipped: the tests in $1, since there is no micromamba to install it"
    [[ ${CI:-} == true ]] && exit 1
    exit 77
  fi
  micromamba create --quiet --yes --prefix "$prefix" --override-channels --channel conda-forge "$1"
}
