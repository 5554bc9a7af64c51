#!/usr/bin/env bash
# imports.sh LIBRARY: it must import nothing with which it could print, end the process or change the process's locale.
set -euo pipefail
imports=$(nm --dynamic --undefined-only --demangle --just-symbols "$1" | sed 's/@.*//')
printing='(__)?v?[fd]?w?printf(_chk)?|f?puts|f?putc|putchar|perror|write|stdout|stderr|std::w?(cout|cerr|clog)'
printing+='|fmt::.*::vprint.*'
ending='exit|_exit|_Exit|quick_exit|abort|__assert_fail|raise|kill'
changing='setlocale|std::locale::global.*|setenv|putenv|signal|sigaction|chdir'

grep -qx clCreateContext <<<"$imports"
if grep -xE "$printing|$ending|$changing" <<<"$imports"; then echo "are imported by $1" && exit 1; fi
