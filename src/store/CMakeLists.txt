find_library(ROCKSDB_LIBRARY rocksdb REQUIRED)
waybill_library(USES waybill_base PRIVATE ${ROCKSDB_LIBRARY})
