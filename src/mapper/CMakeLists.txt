find_package(OpenSSL REQUIRED)
pkg_check_modules(PCRE2 REQUIRED IMPORTED_TARGET libpcre2-8)
waybill_library(USES waybill_document PRIVATE waybill_syntax_json OpenSSL::Crypto PkgConfig::PCRE2)
