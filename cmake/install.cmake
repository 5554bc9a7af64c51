include(CMakePackageConfigHelpers)

set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/clwire)
install(TARGETS clwire EXPORT clwire)
install(DIRECTORY include/clwire TYPE INCLUDE)
install(DIRECTORY cl DESTINATION ${CMAKE_INSTALL_DATADIR}/clwire)
install(FILES CHANGELOG.md LICENSE TYPE DOC)
install(EXPORT clwire NAMESPACE clwire:: FILE clwireConfig.cmake DESTINATION ${package_dir})
write_basic_package_version_file(clwireConfigVersion.cmake COMPATIBILITY AnyNewerVersion)
install(FILES ${PROJECT_BINARY_DIR}/clwireConfigVersion.cmake DESTINATION ${package_dir})

# Paths in the pkg-config file are relative to it, so that `cmake --install --prefix` works.
file(RELATIVE_PATH pc_to_include ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig ${CMAKE_INSTALL_FULL_INCLUDEDIR})
configure_file(cmake/clwire.pc.in clwire.pc @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/clwire.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)

if(PROJECT_IS_TOP_LEVEL)
  install(DIRECTORY docs examples TYPE DOC)
  install(FILES README.md TYPE DOC)
  set(CPACK_GENERATOR TGZ)
  set(CPACK_STRIP_FILES ON)
  include(CPack)
endif()
