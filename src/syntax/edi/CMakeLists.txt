find_package(OpenSSL REQUIRED)
waybill_library(USES waybill_base waybill_document waybill_standards PRIVATE OpenSSL::Crypto)
