file(GLOB commands CONFIGURE_DEPENDS commands/*.cpp)
add_executable(waybill main.cpp ${commands})
set_target_properties(waybill PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
set_source_files_properties(commands/command_line.cpp PROPERTIES
                            COMPILE_DEFINITIONS WAYBILL_VERSION="${PROJECT_VERSION}" COMPILE_OPTIONS -O1)
target_include_directories(waybill PRIVATE .)
foreach(layer IN LISTS WAYBILL_LAYERS)
  string(REPLACE "/" "_" library waybill_${layer})
  target_link_libraries(waybill PRIVATE ${library})
endforeach()
waybill_embed(waybill FUNCTION waybill::commands::home_files BASE ${PROJECT_SOURCE_DIR}
              GLOB gateway/gateway.toml samples/gateway.toml maps/* partners/*)
install(TARGETS waybill RUNTIME DESTINATION bin)
