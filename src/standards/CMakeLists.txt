waybill_library(USES waybill_base waybill_document)
waybill_embed(waybill_standards FUNCTION waybill::standards::built_in_files
              BASE ${PROJECT_SOURCE_DIR}/gateway/standards GLOB *.def *.xsd)
