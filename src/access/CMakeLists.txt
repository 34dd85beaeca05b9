find_package(OpenSSL REQUIRED)
waybill_library(USES waybill_base PRIVATE waybill_syntax_json OpenSSL::Crypto)
