# The clwire command. It uses the public API alone.
find_package(CLI11 REQUIRED)
find_package(nlohmann_json REQUIRED)
pkg_check_modules(sndfile REQUIRED IMPORTED_TARGET sndfile)
find_path(stb_include stb/stb_image_write.h REQUIRED)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_executable(clwire_command ${sources})
compile_by_folder(clwire_command)
target_include_directories(clwire_command PRIVATE .)
target_include_directories(clwire_command SYSTEM PRIVATE ${stb_include})
target_link_libraries(clwire_command PRIVATE
  clwire CLI11::CLI11 fmt::fmt nlohmann_json::nlohmann_json PkgConfig::sndfile)
target_link_options(clwire_command PRIVATE $<$<BOOL:${MINGW}>:-municode>
  $<$<PLATFORM_ID:Linux>:LINKER:--disable-new-dtags>)

file(RELATIVE_PATH bin_to_lib ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_LIBDIR})
set_target_properties(clwire_command PROPERTIES
  OUTPUT_NAME clwire PDB_NAME clwire_command RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}
  INSTALL_RPATH "$ORIGIN/${bin_to_lib}")
install(TARGETS clwire_command)
