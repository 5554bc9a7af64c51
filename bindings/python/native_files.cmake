# Installs the library and the command from the folder `built`, with all that they need and the licences of that.
cmake_minimum_required(VERSION 3.21)
set(native ${CMAKE_INSTALL_PREFIX}/clwire/native)

# scripts/package-windows has gathered them.
file(GLOB package ${built}/package/clwire-*-windows-x64)
if(package)
  file(INSTALL ${package}/bin/clwire.dll ${package}/bin/clwire.exe ${package}/bin/libsndfile.dll ${package}/licenses
    DESTINATION ${native})
  return()
endif()

# Every Linux has the libraries of C and C++, and a driver needs the system's own.
file(GET_RUNTIME_DEPENDENCIES EXECUTABLES ${built}/clwire RESOLVED_DEPENDENCIES_VAR libraries
  PRE_EXCLUDE_REGEXES "^(ld-linux|lib(c|m|dl|rt|pthread|gcc_s|stdc\\+\\+)\\.so)")
file(MAKE_DIRECTORY ${native}/licenses)
foreach(file ${built}/clwire ${libraries})
  get_filename_component(name ${file} NAME)
  file(REAL_PATH ${file} real)
  file(COPY_FILE ${real} ${native}/${name})
  execute_process(COMMAND dpkg-query --search ${real} OUTPUT_VARIABLE owner ERROR_QUIET)
  if(owner MATCHES "^([^:]+):")
    file(COPY_FILE /usr/share/doc/${CMAKE_MATCH_1}/copyright ${native}/licenses/${CMAKE_MATCH_1}.txt)
  endif()
endforeach()
# Their DT_RPATH also finds what their libraries need.
foreach(name clwire libclwire.so.1)
  file(RPATH_SET FILE ${native}/${name} NEW_RPATH "$ORIGIN")
endforeach()
