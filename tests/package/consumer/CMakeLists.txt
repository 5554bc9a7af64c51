cmake_minimum_required(VERSION 3.21)
project(consumer C)

if(CLWIRE_URL)
  include(FetchContent)
  FetchContent_Declare(clwire GIT_REPOSITORY ${CLWIRE_URL} GIT_TAG main)
  FetchContent_MakeAvailable(clwire)
else()
  find_package(clwire 1.1 REQUIRED)
endif()

add_executable(consumer consumer.c)
target_link_libraries(consumer PRIVATE clwire::clwire)
