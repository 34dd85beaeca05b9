pkg_check_modules(libzip REQUIRED IMPORTED_TARGET libzip)
find_library(PUGIXML_ARCHIVE libpugixml.a REQUIRED)
waybill_library(USES waybill_base waybill_document PRIVATE PkgConfig::libzip ${PUGIXML_ARCHIVE})
waybill_embed(waybill_standards FUNCTION waybill::standards::built_in_files
              BASE ${PROJECT_SOURCE_DIR}/gateway/standards GLOB *.def *.xsd)
