waybill_library(USES waybill_base waybill_document
                PRIVATE waybill_standards $<TARGET_NAME_IF_EXISTS:waybill_syntax_xml>)
