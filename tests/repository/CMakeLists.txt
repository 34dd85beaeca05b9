waybill_test(USES waybill_repository)
