if(NOT WIN32)
  # Replays the seeds in the everyday suite; run.sh fuzzes from them.
  add_executable(fuzz_replay formula.cpp replay.cpp)
  target_link_libraries(fuzz_replay PRIVATE clwire_objects)
  add_clwire_test(fuzz.seeds fuzz_replay tests/fuzz/seeds.txt)
  add_clwire_test(fuzz.formula.full ${CMAKE_CURRENT_SOURCE_DIR}/run.sh ${PROJECT_BINARY_DIR} 60)
  add_clwire_test(fuzz.readers.full ${CMAKE_CURRENT_SOURCE_DIR}/readers.sh ${PROJECT_BINARY_DIR} 60)
  # Built by readers.sh. This gives the linter its flags.
  add_library(fuzz_readers OBJECT EXCLUDE_FROM_ALL readers.cpp)
  target_include_directories(fuzz_readers PRIVATE ${PROJECT_SOURCE_DIR}/src/cli)
endif()
