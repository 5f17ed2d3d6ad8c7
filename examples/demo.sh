#!/bin/sh
# The whole job on the example manual, in the corpus "demo". The argument is the compdb to run.
set -eu
program=${1:-compdb}
examples=$(dirname "$0")

compdb() {
    printf '\n$ compdb'
    for word; do
        case $word in *" "*) printf ' "%s"' "$word" ;; *) printf ' %s' "$word" ;; esac
    done
    printf '\n'
    command "$program" --corpus demo "$@"
}

compdb extract "$examples/manual.md" "$examples/memory.tmx" -n 25
compdb suggest --to de -n 10
compdb accept "heat pump" "heat sink" "buffer tank" "outdoor unit" "expansion vessel"
compdb suggest --to de --adopt
# Status 3 says that the check found an error, as it should here.
status=0
compdb check "$examples/safety.de.xlf" || status=$?
[ "$status" = 3 ]
compdb corrections "$examples/post-edited.de.xlf"
