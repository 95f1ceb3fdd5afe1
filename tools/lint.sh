#!/usr/bin/env bash
# Checks the given files, or every file in git, with the linters for their languages. Any finding
# fails. BUILD is a configured build folder; JOBS is how many files clang-tidy takes at once.
set -euo pipefail
cd "$(dirname "$0")/.."
PATH=$PATH:$PWD/.tools/bin
build=${BUILD:-build}

files=("$@")
((${#files[@]} > 0)) || mapfile -t files < <(git ls-files --cached --others --exclude-standard)

status=0

# check PATTERN COMMAND...: runs COMMAND on the files whose names match, if there are any.
check() {
  local chosen
  mapfile -t chosen < <(printf '%s\n' "${files[@]}" | grep -E "$1")
  if ((${#chosen[@]} > 0)); then
    echo "${*:2}: ${#chosen[@]} files"
    "${@:2}" "${chosen[@]}" || status=1
  fi
}

c_family='\.(c|h|cpp|hpp|cu|cuh)$'
check '\.sh$|^\.ci/run$' shellcheck
check '\.py$' ruff check --quiet --no-cache
check '\.py$' ruff format --quiet --no-cache --diff
check '^(tools|testing/bench|testing/stress)/.*\.py$' mypy --strict --cache-dir="$build/mypy"
check "$c_family" clang-format-22 --dry-run --Werror
cmake --build "$build" --target api_glue sparse_glue >/dev/null
check "$c_family" python3 tools/tidy.py --build "$build" --jobs "${JOBS:-$(nproc)}"
exit $status
