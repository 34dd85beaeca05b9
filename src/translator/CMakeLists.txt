waybill_library(USES waybill_base waybill_document
                PRIVATE waybill_standards waybill_syntax_edi waybill_syntax_x12 waybill_syntax_edifact
                        waybill_syntax_xml)
