find_package(Boost 1.81 REQUIRED)
# The static library: loading one more shared object would slow the start of every command.
find_library(BOOST_JSON_LIBRARY libboost_json.a REQUIRED)
waybill_library(USES waybill_document PRIVATE Boost::headers ${BOOST_JSON_LIBRARY})
