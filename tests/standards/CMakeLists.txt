waybill_test(USES waybill_standards)
