waybill_test(USES waybill_store ${ROCKSDB_LIBRARY})
