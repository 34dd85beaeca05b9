waybill_test(USES waybill_pipeline)
