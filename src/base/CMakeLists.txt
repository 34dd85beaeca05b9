find_package(fmt REQUIRED)
find_package(spdlog REQUIRED)
find_package(OpenSSL REQUIRED)
find_package(Threads REQUIRED)
# The build of Intel's decimal library that passes values, rounding mode and flags as arguments.
find_library(DECIMAL_LIBRARY bidgcc000 REQUIRED)
waybill_library(USES fmt::fmt Threads::Threads PRIVATE OpenSSL::Crypto spdlog::spdlog ${DECIMAL_LIBRARY})
