waybill_test(USES waybill_queue)
