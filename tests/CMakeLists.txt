find_package(GTest REQUIRED)
include(GoogleTest)

file(GLOB support CONFIGURE_DEPENDS support/*.cpp)
add_library(test_support STATIC ${support})
target_include_directories(test_support PUBLIC .)
target_compile_options(test_support PRIVATE -O0)
target_compile_definitions(test_support PRIVATE PROJECT_FOLDER="${PROJECT_SOURCE_DIR}"
                                                PROGRAM_PATH="${PROJECT_BINARY_DIR}/waybill")
target_link_libraries(test_support PUBLIC waybill_base)

foreach(folder IN LISTS WAYBILL_LAYERS ITEMS commands definitions maps system bench)
  if(EXISTS ${CMAKE_CURRENT_SOURCE_DIR}/${folder}/CMakeLists.txt)
    add_subdirectory(${folder})
  endif()
endforeach()
