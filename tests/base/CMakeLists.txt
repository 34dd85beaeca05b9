waybill_test(USES waybill_base)
