# The LabVIEW binding, built into the library. generator/description.py is the source of its entry points and of the
# files in the build's folder labview.
find_package(Python3 3.9 REQUIRED COMPONENTS Interpreter)

set(entry_points ${CMAKE_CURRENT_BINARY_DIR}/entry_points.cpp)
set(user_folder ${PROJECT_BINARY_DIR}/labview)
set(user_files ${user_folder}/clwire_wizard.h ${user_folder}/nodes.html ${user_folder}/clwire-errors.txt)
file(GLOB generator_inputs CONFIGURE_DEPENDS generator/*.py ${PROJECT_SOURCE_DIR}/include/clwire/*.h)
add_custom_command(
  OUTPUT ${entry_points} ${user_files}
  COMMAND ${Python3_EXECUTABLE} -B ${CMAKE_CURRENT_SOURCE_DIR}/generator/generate.py ${entry_points} ${user_folder}
  DEPENDS ${generator_inputs})

file(GLOB sources CONFIGURE_DEPENDS src/*.cpp)
add_library(clwire_labview OBJECT ${sources} ${entry_points})
compile_by_folder(clwire_labview)
set_target_properties(clwire_labview PROPERTIES
  POSITION_INDEPENDENT_CODE ON CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON)
target_include_directories(clwire_labview PRIVATE ${PROJECT_SOURCE_DIR}/include src ${user_folder})
target_compile_definitions(clwire_labview PRIVATE CLW_BUILDING_LIBRARY)
target_link_libraries(clwire_labview PRIVATE fmt::fmt)
target_link_libraries(clwire PRIVATE clwire_labview ${CMAKE_DL_LIBS})

install(FILES ${user_files} DESTINATION ${CMAKE_INSTALL_DATADIR}/clwire/labview)

add_subdirectory(vis)
