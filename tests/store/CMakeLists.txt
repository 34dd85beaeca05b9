waybill_test(USES waybill_store rocksdb)
