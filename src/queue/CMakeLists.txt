waybill_library(USES waybill_store)
