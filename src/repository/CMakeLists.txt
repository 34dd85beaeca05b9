waybill_library(USES waybill_store waybill_syntax_json PRIVATE ${zstd_ARCHIVE})
