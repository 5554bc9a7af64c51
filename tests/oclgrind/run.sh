#!/usr/bin/env bash
# run.sh COMMAND...: runs it on a simulated GPU with AMD's limits. Oclgrind itself exits with 0 whatever it reports.
set -euo pipefail
command -v oclgrind >/dev/null || { echo "Skipped: Oclgrind is not installed." && exit 77; }
reports=$(mktemp)
trap 'rm -f "$reports"' EXIT
unset CLWIRE_DEVICE
status=0
oclgrind --data-races --check-api --max-wgsize 256 --local-mem-size 32768 --log "$reports" "$@" || status=$?
if [ -s "$reports" ]; then
    head -n 100 "$reports"
    echo "Oclgrind has made a report."
    exit 1
fi
exit $status
