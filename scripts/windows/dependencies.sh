# Cross-builds the libraries into a cache that all checkouts share, and links them into build/windows-dependencies.
# shellcheck shell=bash
source scripts/windows/download.sh

windows_cache=${XDG_CACHE_HOME:-$HOME/.cache}/clwire-windows
dependencies=$PWD/build/windows-dependencies
toolchain=$PWD/cmake/windows/mingw.cmake

# Builds the CMake project in this folder, as a static library, and installs it in $prefix.
cross_build() {
    local project=$1
    shift
    cmake -S "$project" -B build -G Ninja --toolchain "$toolchain" -DCMAKE_INSTALL_PREFIX="$prefix" \
        -DCMAKE_INSTALL_LIBDIR=lib -DCMAKE_BUILD_TYPE=Release -DBUILD_SHARED_LIBS=OFF "$@"
    cmake --build build --target install
}

# A recipe runs in the unpacked source.
recipe_clblast() {
    # It throws from a destructor if a lost device fails the release of a buffer, and prints every error.
    sed -i 's/CheckError(clReleaseMemObject/CheckErrorDtor(clReleaseMemObject/' src/clpp11.hpp
    sed -i -E 's/\bfprintf\(std(err|out),/snprintf(nullptr, 0,/' src/clpp11.hpp src/utilities/{compile,clblast_exceptions}.cpp
    # Most of its time goes into parsing the same headers and optimising tables, hence few large files at -O1.
    cross_build . -DTUNERS=OFF -DCMAKE_UNITY_BUILD=ON -DCMAKE_UNITY_BUILD_BATCH_SIZE=24 \
        -DCMAKE_CXX_FLAGS_RELEASE="-O1 -DNDEBUG -w -Wa,-mbig-obj" \
        -DOPENCL_INCLUDE_DIRS="$dependencies/include" -DOPENCL_LIBRARIES="$dependencies/lib/libOpenCL.a"
    install -D LICENSE "$prefix/licenses/CLBlast.txt"
}

recipe_clfft() {
    # As it comes, clfftSetup runs any StatTimer.dll on the search path.
    sed -i 's/LoadSharedLibrary(.*"StatTimer".*)/NULL/' src/library/lifetime.cpp
    # It prints twiddle factors by the C locale, which msvcrt.dll cannot change for one thread.
    sed -i -E "s/sprintf\(([cs]v), .*\);/& if (char* comma = strchr(\1, ',')) *comma = '.';/" \
        src/library/generator.stockham.h
    # It prints the build log and more when a kernel does not compile.
    sed -i -E 's/\bfprintf\(stderr,/snprintf(NULL, 0,/; s/std::c(err|out) <</std::ostream(NULL).flush() <</' src/library/*.cpp
    echo '#include <sdkddkver.h>' >src/include/SDKDDKVer.h
    cross_build src -DBUILD_LOADLIBRARIES=OFF -DBUILD_EXAMPLES=OFF -DSUFFIX_LIB= \
        -DCMAKE_CXX_FLAGS_RELEASE="-O1 -DNDEBUG -w -DUNICODE -D_UNICODE -DCLFFT_STATIC -fpermissive"
    mv "$prefix"/lib/import/* "$prefix/lib"
    sed -i '/^Cflags:/s/$/ -DCLFFT_STATIC/' "$prefix/lib/pkgconfig/clFFT.pc"
    install -D LICENSE "$prefix/licenses/clFFT.txt"
}

recipe_fmtlib() {
    # As headers alone, it would be compiled again with nearly every file.
    cross_build . -DFMT_TEST=OFF -DFMT_DOC=OFF
    install -D LICENSE.rst "$prefix/licenses/fmt.txt"
}

recipe_libsndfile() {
    # A DLL of its own, so that a user can replace it as its licence asks.
    cross_build . -DBUILD_SHARED_LIBS=ON -DBUILD_PROGRAMS=OFF -DBUILD_EXAMPLES=OFF -DBUILD_TESTING=OFF \
        -DENABLE_EXTERNAL_LIBS=OFF -DENABLE_MPEG=OFF -DENABLE_CPACK=OFF -DINSTALL_MANPAGES=OFF \
        -DCMAKE_C_FLAGS_RELEASE="-O1 -DNDEBUG -w"
    install -D COPYING "$prefix/licenses/libsndfile.txt"
}

recipe_fftw3() {
    cross_build . -DENABLE_LONG_DOUBLE=ON -DBUILD_TESTS=OFF -DDISABLE_FORTRAN=ON \
        -DCMAKE_C_FLAGS_RELEASE="-O0 -w -DWITH_OUR_MALLOC"
}

# Builds this source unless the cache has it from the same archive, recipe and compiler.
add_library() {
    local name=$1 key prefix archive
    key=$({
        grep "^$name " scripts/windows/sources.txt
        declare -f "recipe_$name" cross_build
        x86_64-w64-mingw32-g++-posix --version
    } | sha256sum | cut -c 1-12)
    prefix=$windows_cache/$name-$key
    mkdir -p "$windows_cache/downloads"
    (
        flock 9
        [ ! -f "$prefix.done" ] || exit 0
        archive=$(source_archive "$name" "$windows_cache/downloads")
        echo "Building $(basename "$archive") for Windows; the log is $prefix.log"
        rm -rf "$prefix" "$prefix.source"
        mkdir "$prefix.source"
        tar -xf "$archive" -C "$prefix.source" --strip-components=1
        cd "$prefix.source" || exit
        "recipe_$name" >"$prefix.log" 2>&1
        rm -rf "$prefix.source"
        touch "$prefix.done"
    ) 9>"$prefix.lock"
    cp -rsf "$prefix/." "$dependencies"
}

# Offers the machine's own copy of a header-only library to find_package, without the rest of /usr/include.
add_headers() {
    local package=$1 header=$2
    ln -sfn "/usr/include/$header" "$dependencies/include/$header"
    mkdir -p "$dependencies/lib/cmake/$package"
    cat >"$dependencies/lib/cmake/$package/${package}Config.cmake" <<END
if(NOT TARGET $package::$package)
  add_library($package::$package INTERFACE IMPORTED)
  target_include_directories($package::$package INTERFACE "$dependencies/include")
endif()
END
}

# An import library of OpenCL.dll, for the plug-in and the tests. clwire.dll loads it by itself.
add_opencl() {
    ln -sfn /usr/include/CL "$dependencies/include/CL"
    {
        printf 'LIBRARY OpenCL.dll\nEXPORTS\n'
        grep -oE '^cl[A-Z][A-Za-z0-9]+' /usr/include/CL/cl.h | sort -u
    } >"$dependencies/lib/OpenCL.def"
    (cd "$dependencies/lib" && x86_64-w64-mingw32-dlltool -d OpenCL.def -l libOpenCL.a)
}

# Makes build/windows-dependencies, with these libraries of sources.txt.
prepare_dependencies() {
    local name
    mkdir -p "$dependencies/include" "$dependencies/lib"
    find "$dependencies" -type l -delete
    add_opencl
    add_headers xxHash xxhash.h
    add_headers CLI11 CLI
    add_headers nlohmann_json nlohmann
    add_headers stb stb
    add_headers doctest doctest
    for name in "$@"; do add_library "$name"; done
}
