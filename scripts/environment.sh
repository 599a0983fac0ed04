# shellcheck shell=bash
# Sourced by the other scripts. Each install is skipped until a file that defines it changes.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
venv=$root/.venv
lock=$root/requirements-dev.txt

fail() {
  echo "$1" >&2
  exit 1
}

make_venv() {
  [[ -x $venv/bin/pip ]] && has_wheels "$venv/bin/python" && return
  local python candidates=(python3 python3.14 python3.13 python3.12 python3.11)
  [[ -z ${PYTHON:-} ]] || candidates=("$PYTHON")
  for python in "${candidates[@]}"; do
    if has_wheels "$python"; then
      "$python" -m venv --clear "$venv" ||
        fail "Python cannot make an environment. On Debian and Ubuntu: sudo apt install python3-venv"
      return
    fi
  done
  "${candidates[0]}" "$root/scripts/has_wheels.py" >&2 2>/dev/null || true
  fail "${PYTHON:-No Python on your PATH} can${PYTHON:+not} run unbarb. Get Python 3.13 from python.org or your package manager.
If it is not then on your PATH, name it: PYTHON=/path/to/python3.13 $0"
}

has_wheels() {
  "$1" "$root/scripts/has_wheels.py" >/dev/null 2>&1
}

# install_once NAME PIP_ARGUMENTS...
install_once() {
  make_venv
  local stamp=$venv/$1.installed
  cat "$root/pyproject.toml" "$lock" | cmp -s - "$stamp" && return
  echo "Installing $1 into $venv. The first time takes a minute or two." >&2
  "$venv/bin/python" -m pip install --quiet --disable-pip-version-check --prefer-binary "${@:2}" >&2
  cat "$root/pyproject.toml" "$lock" >"$stamp"
}

install_unbarb() {
  install_once unbarb --editable "$root"
}

install_development_tools() {
  # As constraints, the lock's CUDA libraries are installed only where torch's build asks for them.
  install_once development-tools --constraint "$lock" --editable "${root}[dev,train]"
  command -v npm >/dev/null || fail "The extension's checks need Node.js 20.19 or newer. Install it."
  local stamp=$root/node_modules/package-lock.installed
  cmp -s "$root/package-lock.json" "$stamp" && return
  (cd "$root" && npm ci --no-audit --no-fund)
  cp "$root/package-lock.json" "$stamp"
}

# Installs the missing browsers where that takes no password: as root, with apt and micromamba.
install_browsers() {
  local packages=()
  has_program "${UNBARB_CHROMIUM:-}" chromium chromium-browser || packages+=(chromium)
  has_program "${UNBARB_FIREFOX:-}" firefox firefox-esr || packages+=(firefox-esr)
  if ((${#packages[@]})); then
    if ((EUID != 0)) || ! has_program apt-get; then
      fail "The tests drive real browsers. Install ${packages[*]} (docs/development.md has the details)."
    fi
    apt-get update -qq
    DEBIAN_FRONTEND=noninteractive apt-get install -qq --no-install-recommends "${packages[@]}" >/dev/null
  fi
  PATH=$PATH:$venv/geckodriver/bin
  has_program "${UNBARB_GECKODRIVER:-}" geckodriver && return
  has_program micromamba || fail "The Firefox tests need geckodriver. Put it on PATH, or install micromamba."
  micromamba create --quiet --yes --prefix "$venv/geckodriver" --channel conda-forge geckodriver
}

has_program() {
  local name
  for name in "$@"; do
    command -v "$name" >/dev/null && return
  done
  return 1
}
