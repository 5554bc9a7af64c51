#!/usr/bin/env bash
# package.sh CASE FOLDER: one check of the unzipped package.
set -euo pipefail
case=$1 package=$2
here=$(cd "$(dirname "$0")" && pwd)
wine=$here/wine.sh
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

fail() { echo "$*" && exit 1; }
imports() { x86_64-w64-mingw32-objdump -p "$1" | sed -n 's/^\tDLL Name: //p' | tr '[:upper:]' '[:lower:]' | sort; }

case $case in
contents)
    for file in README.txt LICENSE.txt bin/clwire.{dll,exe} lib/clwire.lib docs/{labview,labview-vis,windows}.md \
        labview/{clwire_wizard.h,nodes.html,clwire-errors.txt,vis-preview/{clwire.lvlib,README.txt}} \
        licenses/{clFFT,CLBlast,fmt,xxHash,libsndfile,CLI11,json,OpenCL-CLHPP,mingw-w64,GCC-runtime}.txt; do
        [ -s "$package/$file" ] || fail "The package lacks $file"
    done
    for folder in include cl; do diff -r "$here/../../$folder" "$package/$folder"; done
    for source in "$here"/../../examples/*.c; do ls "$package/bin/$(basename "$source" .c).exe"; done
    if grep -rlE 'fftwl?_(plan|execute)' "$package/bin"; then fail "FFTW is under the GPL, and must not be shipped"; fi
    ;;
imports)
    system='^(advapi32|kernel32|msvcrt)\.dll$'
    imports "$package/bin/clwire.dll" | grep kernel32
    if imports "$package/bin/clwire.dll" | grep -vE "$system"; then fail "clwire.dll needs more than the system"; fi
    for file in "$package"/bin/*; do
        for import in $(imports "$file"); do
            [[ $import =~ $system || $file$import = *limiter.dllopencl.dll || -f $package/bin/$import ]] || fail "$file needs $import"
        done
    done
    ;;
import_library)
    printf 'LIBRARY kernel32.dll\nEXPORTS\nExitProcess\n' >kernel32.def
    llvm-dlltool -m i386:x86-64 -d kernel32.def -l kernel32.lib
    clang --target=x86_64-pc-windows-msvc -std=c89 -Wall -Werror -ffreestanding -I "$package/include" \
        -c "$here/consumer.c" -o consumer.obj
    lld-link -entry:start -subsystem:console -nodefaultlib -opt:ref consumer.obj "$package/lib/clwire.lib" kernel32.lib
    "$wine" consumer.exe
    ;;
command)
    # A square wave of 4 samples a period, as 8 kHz mu-law in Sun's format: a tone of 2 kHz.
    {
        printf '.snd\0\0\0\x18\0\0\x10\0\0\0\0\x01\0\0\x1f\x40\0\0\0\x01'
        for _ in $(seq 1024); do printf '\x90\x90\x10\x10'; done
    } >"Maß 1.au"
    "$wine" "$package/bin/clwire.exe" spectrum "Maß 1.au" --frame 1024 --csv "Maß 1.csv"
    peak=$(grep '^[0-9]' "Maß 1.csv" | sort -t , -k 2 -g | tail -n 1)
    [ "${peak%%,*}" = 2000 ] || fail "The peak is at $peak"
    ;;
no_driver)
    if WINEDLLOVERRIDES=opencl=d "$wine" "$package/bin/multichannel_fft.exe" 2>message; then fail "It found a device"; fi
    grep "Install the driver.*Intel CPU Runtime" message
    ;;
vis)
    x86_64-w64-mingw32-objdump -p "$package/bin/clwire.dll" | grep -o 'clw_lv_\w*$' | grep -v '^clw_lv_on_' | sort >nodes
    basename -s .vi "$package"/labview/vis-preview/*.vi | sort | diff nodes -
    ;;
load_all)
    # The stand-in for LabVIEWCLI reports the line in FINDING, if the folder to compile has the library and its DLL.
    touch "Lab VIEW.exe"
    printf '%s\r\n' '@if not exist "%~6\clwire.dll" exit /b 1' '@if not exist "%~6\clw_lv_version.vi" exit /b 1' \
        '@if defined FINDING echo %FINDING%>"%~8"' '@exit /b 0' >LabVIEWCLI.bat
    ln -s "$package" package
    load_all() { "$wine" cmd /c 'package\labview\vis-preview\load-all.bat' "$@" >&2 && echo 0 || echo $?; }
    [ "$(FINDING=Compiled load_all "Lab VIEW.exe")" = 0 ] || fail "It does not pass a clean report"
    [ "$(FINDING="### Bad VI: x.vi" load_all "Lab VIEW.exe")" = 1 ] || fail "It misses a bad VI"
    [ "$(load_all "Lab VIEW.exe")" = 2 ] || fail "It passes with no report"
    [ "$(FINDING=Compiled load_all)" = 2 ] || fail "It runs with no LabVIEW"
    ;;
wheel)
    unzip -q "$package"/../clwire-*-py3-none-win_amd64.whl
    cmp clwire/native/clwire.dll "$package/bin/clwire.dll"
    ls clwire/{__init__.py,functions.pyi,native/licenses/CLBlast.txt}
    "$wine" clwire/native/clwire.exe functions fft | grep 'fft(a'
    ;;
*) fail "There is no case $case" ;;
esac
