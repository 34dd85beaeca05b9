waybill_library(USES waybill_base)
