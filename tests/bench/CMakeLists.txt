# Built only by tests/bench/run.
find_package(Boost 1.81 REQUIRED)
add_executable(bench_bare_beast EXCLUDE_FROM_ALL bare_beast.cpp)
target_link_libraries(bench_bare_beast PRIVATE Boost::headers Threads::Threads)

add_executable(bench_load EXCLUDE_FROM_ALL load.cpp)
target_link_libraries(bench_load PRIVATE waybill_base)

find_package(XercesC REQUIRED)
add_executable(bench_bare_xerces EXCLUDE_FROM_ALL bare_xerces.cpp)
target_link_libraries(bench_bare_xerces PRIVATE XercesC::XercesC)
