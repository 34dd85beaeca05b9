# waybill_library(USES target... [PRIVATE target...])
# Makes the current folder of src/ a library: src/syntax/json becomes waybill_syntax_json.
# Its headers are reached through a link that only its declared users have on their include path,
# so including a folder without naming it, or naming one from a higher layer, fails to build.
function(waybill_library)
  cmake_parse_arguments(ARG "" "" "USES;PRIVATE" ${ARGN})
  file(RELATIVE_PATH folder ${PROJECT_SOURCE_DIR}/src ${CMAKE_CURRENT_SOURCE_DIR})
  string(REPLACE "/" "_" target waybill_${folder})
  foreach(used IN LISTS ARG_USES ARG_PRIVATE)
    if(used MATCHES "^waybill_" AND NOT TARGET ${used})
      message(FATAL_ERROR "src/${folder} cannot use ${used}, which is not below it in WAYBILL_LAYERS")
    endif()
  endforeach()

  set(root ${PROJECT_BINARY_DIR}/include/${target})
  cmake_path(GET folder PARENT_PATH parent)
  file(MAKE_DIRECTORY ${root}/${parent})
  file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR} ${root}/${folder} SYMBOLIC)

  file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
  add_library(${target} STATIC ${sources})
  target_include_directories(${target} PUBLIC ${root})
  target_link_libraries(${target} PUBLIC ${ARG_USES} PRIVATE ${ARG_PRIVATE})
endfunction()

# waybill_embed(target FUNCTION ns::name BASE folder GLOB pattern...)
# Builds the matching files into `target`, which declares `EmbeddedFiles ns::name()`.
# They are sorted by path, and their paths are relative to BASE.
function(waybill_embed target)
  cmake_parse_arguments(ARG "" "FUNCTION;BASE" "GLOB" ${ARGN})
  list(TRANSFORM ARG_GLOB PREPEND ${ARG_BASE}/)
  file(GLOB_RECURSE paths CONFIGURE_DEPENDS RELATIVE ${ARG_BASE} ${ARG_GLOB})
  string(REGEX MATCH "^(.*)::([^:]+)$" _ ${ARG_FUNCTION})
  set(namespace ${CMAKE_MATCH_1})
  set(name ${CMAKE_MATCH_2})
  set(output ${CMAKE_CURRENT_BINARY_DIR}/${name}.embedded.cpp)
  list(TRANSFORM paths PREPEND ${ARG_BASE}/ OUTPUT_VARIABLE files)
  set(script ${PROJECT_SOURCE_DIR}/gateway/cmake/embed.cmake)
  add_custom_command(
    OUTPUT ${output}
    COMMAND ${CMAKE_COMMAND} -DOUTPUT=${output} -DNAMESPACE=${namespace} -DNAME=${name}
            -DBASE=${ARG_BASE} "-DPATHS=${paths}" -P ${script}
    DEPENDS ${files} ${script}
    VERBATIM)
  target_sources(${target} PRIVATE ${output})
endfunction()

# waybill_test(USES target...)
# Makes the current folder of tests/ a GoogleTest program: tests/syntax/json becomes syntax_json_test.
function(waybill_test)
  cmake_parse_arguments(ARG "" "" "USES" ${ARGN})
  file(RELATIVE_PATH folder ${PROJECT_SOURCE_DIR}/tests ${CMAKE_CURRENT_SOURCE_DIR})
  string(REPLACE "/" "_" target ${folder}_test)
  file(GLOB sources CONFIGURE_DEPENDS *.cpp)
  add_executable(${target} ${sources})
  # Tests spend their time in the libraries, so optimising the tests themselves only slows the build.
  target_compile_options(${target} PRIVATE -O0)
  target_link_libraries(${target} PRIVATE ${ARG_USES} test_support GTest::gmock GTest::gtest_main)
  gtest_discover_tests(${target} NO_PRETTY_VALUES DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60
                       PROPERTIES TIMEOUT 300)
endfunction()
