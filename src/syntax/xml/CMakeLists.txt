find_package(simdjson REQUIRED)
find_package(Boost 1.81 REQUIRED)
find_package(ICU REQUIRED COMPONENTS uc)
# The archive lets xerces.cpp take the place of Xerces's HTTP client. The shared library
# would load libcurl and thirty libraries behind it at the start of every command.
find_library(XERCES_ARCHIVE libxerces-c.a REQUIRED)
# Walking a document is many small calls, which cost less into an archive.
find_library(PUGIXML_ARCHIVE libpugixml.a REQUIRED)
waybill_library(USES waybill_base waybill_document ${PUGIXML_ARCHIVE}
                PRIVATE ${XERCES_ARCHIVE} ICU::uc simdjson::simdjson Boost::headers)
target_link_options(waybill_syntax_xml INTERFACE LINKER:--wrap=_ZN11xercesc_3_210RangeToken5matchEi)
