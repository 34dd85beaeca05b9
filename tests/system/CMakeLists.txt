find_package(CURL REQUIRED)
waybill_test(USES waybill_syntax_json waybill_store CURL::libcurl)
add_dependencies(system_test waybill)

add_test(NAME Samples.TourRunsToItsEnd COMMAND ${PROJECT_SOURCE_DIR}/samples/tour $<TARGET_FILE:waybill>)
