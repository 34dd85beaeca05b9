find_package(tomlplusplus REQUIRED)
waybill_library(USES waybill_translator waybill_mapper waybill_transport_http
                PRIVATE waybill_standards waybill_syntax_xml tomlplusplus::tomlplusplus)
