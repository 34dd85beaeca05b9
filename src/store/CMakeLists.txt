# The archive: in the shared library every comparison of two keys calls into the dynamic linker for a
# thread-local counter, and loading it would slow the start of every command.
add_library(rocksdb INTERFACE)
foreach(name rocksdb snappy lz4 bz2 z zstd)
  find_library(${name}_ARCHIVE lib${name}.a REQUIRED)
  target_link_libraries(rocksdb INTERFACE ${${name}_ARCHIVE})
endforeach()
waybill_library(USES waybill_base PRIVATE rocksdb)
