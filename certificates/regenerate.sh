#!/usr/bin/env bash
# Proves every result of the catalogue again, and writes its certificate.
#
# Usage: certificates/regenerate.sh [FOLDER]
# FOLDER is this script's own by default. MEXCERT may name the program to use.
set -euo pipefail

here=$(cd "$(dirname "$0")" && pwd)
folder=${1:-$here}

mexcert() {
    if [ -n "${MEXCERT:-}" ]; then
        command "$MEXCERT" "$@"
    else
        cargo run --quiet --release --manifest-path "$here/../Cargo.toml" -- "$@"
    fi
}

# entry VERDICT FILE GAME [CLAIM...]
entry() {
    local verdict=$1 file=$folder/$2.cert report
    shift 2
    mkdir -p "$(dirname "$file")"
    report=$(mexcert prove "$@" -o "$file") || true
    echo "$report"
    [[ $report == "$verdict "* ]]
}

entry verified octal/07 dawsons-kayles
entry verified octal/137 dawsons-chess
entry verified octal/77 kayles
entry verified octal/77-position kayles --heap 5,7,10^100
entry verified octal/007-to-6000 treblecross --up-to 6000

for code in 16 56 127 376 354 454 054 104; do
    entry verified "octal/$code" ".$code"
done

entry verified hexadecimal/3f .3f
entry verified hexadecimal/3f-formula .3f --formula "3*floor(n/6) + n mod 3"
entry verified hexadecimal/3de .3de
entry refuted hexadecimal/f6-refuted .f6 --preperiod 604 --period 43 --saltus 32

entry verified subtraction/1-3-4 sub:1,3,4
entry refuted subtraction/2-5-10-refuted sub:2,5,10 --preperiod 0 --period 13

entry verified grundy/to-6000 grundy --up-to 6000
