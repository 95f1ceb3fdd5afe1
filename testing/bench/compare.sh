#!/usr/bin/env bash
# Usage: compare.sh BIN OUT
# Times the batched factorizations beside their peers with the programs in BIN, and leaves figures,
# tables and plots in OUT. The status is 1 if a target was missed, and 2 if a program failed.
set -uo pipefail
here=$(dirname "$0")
bin=$1
out=$2
status=0

run() {
  "$bin/bench_$1" "${@:2}" --csv "$out/$1.csv"
  case $? in
    0) ;;
    1) status=1 ;;
    *) exit 2 ;;
  esac
}

mkdir -p "$out"
for routine in geqrf getrf potrf; do
  run $routine "$here/peers.csv"
done
run cliffs
card=$(nvidia-smi --query-gpu=name --format=csv,noheader --id=0 2>/dev/null) || card="this GPU"
python3 -B "$here/report.py" "$out" --card "$card" || exit 2
exit $status
