waybill_library(USES waybill_store PRIVATE ${lz4_ARCHIVE})
