pkg_check_modules(zstd REQUIRED IMPORTED_TARGET libzstd)
waybill_library(USES waybill_store waybill_syntax_json PRIVATE PkgConfig::zstd)
