#!/usr/bin/env bash
# Sets up one case's surroundings and runs the host in them. It must exit with 0 and print nothing.
set -euo pipefail
case=$1 host=$2 library=$3 broken_platform=$4
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

if [[ $case = address_limit || $case = unwritable_* ]] && ! compgen -G "${OCL_ICD_VENDORS:-/etc/OpenCL/vendors}/pocl*.icd"; then
    echo "Skipped: this case is about PoCL, which is not offered." && exit 77
fi

runs=1
case $case in
no_runtime) export OCL_ICD_VENDORS=$scratch && unset OCL_ICD_FILENAMES ;;
broken_platform)
    cp "${OCL_ICD_VENDORS:-/etc/OpenCL/vendors}"/*.icd "$scratch"
    echo "$broken_platform" >"$scratch/broken.icd"
    export OCL_ICD_VENDORS=$scratch
    ;;
exit | exit_from_thread | unload | shutdown) export CLWIRE_CACHE_MB=0 POCL_CACHE_DIR=$scratch ;; # so that the driver is still compiling
unwritable_*)
    # Not even root can write below a plain file. Only PoCL is offered, and the host is told which folder to expect.
    mkdir "$scratch/vendors"
    cp "${OCL_ICD_VENDORS:-/etc/OpenCL/vendors}"/pocl*.icd "$scratch/vendors"
    touch "$scratch/file"
    unset POCL_CACHE_DIR POCL_KERNEL_CACHE XDG_CACHE_HOME OCL_ICD_FILENAMES
    export OCL_ICD_VENDORS=$scratch/vendors CLWIRE_CACHE_MB=0
    case $case in
    *_home) export HOME=$scratch/file/home FOLDER=$scratch/file/home/.cache/pocl/kcache ;;
    *_xdg_cache) export XDG_CACHE_HOME=$scratch/file/xdg FOLDER=$scratch/file/xdg/pocl/kcache ;;
    *_pocl_cache) export POCL_CACHE_DIR=$scratch/file/pocl FOLDER=$scratch/file/pocl ;;
    *_when_compiling) export POCL_CACHE_DIR=$scratch/file FOLDER=$scratch/file ;; # it exists, so PoCL offers its device
    esac
    ;;
*free*) runs=20 ;; # a crash is a matter of timing
*_locale)
    localedef -i de_DE -f UTF-8 "$scratch/de_DE.UTF-8"
    export LOCPATH=$scratch
    ;;
esac

status=0
for ((run = 0; run < runs; ++run)); do "$host" "$library" "$case" >>"$scratch/output" 2>&1 || status=$?; done
# A driver's compiler may count its warnings about clFFT's kernels.
if grep -vE '^[0-9]+ warnings? generated' "$scratch/output"; then exit 1; fi
# Leaving in the middle of PoCL's compile crashes only now and then, so this checks that the compile ended.
if [ -n "$(find "$scratch" -name program.bc)" ] && [ -z "$(find "$scratch" -name '*.so')" ]; then
    echo "the process ended while PoCL was compiling" && exit 1
fi
exit $status
