# Sourced by the other scripts: makes the Python environments in the checkout's root.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."

UNIT_TESTS=(tests/{cards,cli,corpus,dictionary,files,language,library,media,notes,starter,stored_cards,suggest})

python_in() {
  if [ -d "$1/Scripts" ]; then echo "$1/Scripts/python"; else echo "$1/bin/python"; fi
}

# set_up REQUIREMENT...: installs into .venv, and puts that first on the PATH.
set_up() {
  [ -d .venv ] || "${PYTHON:-python3}" -m venv .venv
  PYTHON=$PWD/$(python_in .venv)
  PATH=$(dirname "$PYTHON"):$PATH
  export PATH PYTHON
  echo "Setting up .venv; the first time takes a few minutes." >&2
  "$PYTHON" -m pip install --quiet "$@"
}

# set_up_3_13 FOLDER REQUIREMENT...: on the Python that Anki ships.
# uv takes that Python from the PATH or from pyenv, or else downloads it.
set_up_3_13() {
  local from_pyenv=("${PYENV_ROOT:-$HOME/.pyenv}"/versions/3.13*/bin)
  [ -d "$1" ] || PATH=${from_pyenv[0]}:$PATH uv venv --quiet --no-project --python 3.13 "$1"
  uv pip install --quiet --python "$1" --upgrade "${@:2}" pytest
}

# Anki as users have it, without numpy.
set_up_ankis() {
  set_up_3_13 .venv-anki 'aqt[qt]'
  set_up_3_13 .venv-anki-25.09 'aqt[qt]==25.9.*'
}
