# A VI for each node, in the build's folder labview/vis-preview.
set(folder ${user_folder}/vis-preview)
file(GLOB own_inputs CONFIGURE_DEPENDS *.py README.txt load-all.bat)
add_custom_command(
  OUTPUT ${folder}/clwire.lvlib
  COMMAND ${CMAKE_COMMAND} -E env PYTHONPATH=${CMAKE_CURRENT_SOURCE_DIR}/../generator
    ${Python3_EXECUTABLE} -B ${CMAKE_CURRENT_SOURCE_DIR}/write_vis.py ${folder} ${PROJECT_VERSION}
  DEPENDS ${own_inputs} ${generator_inputs})
add_custom_target(labview_vis ALL DEPENDS ${folder}/clwire.lvlib)
