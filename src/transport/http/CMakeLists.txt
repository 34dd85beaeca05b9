set(Boost_USE_STATIC_LIBS ON)
find_package(Boost 1.81 REQUIRED COMPONENTS url)
waybill_library(USES waybill_base waybill_syntax_json PRIVATE Boost::url)
