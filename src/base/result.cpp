#include "base/result.hpp"

#include <fmt/core.h>

#include <cerrno>
#include <cstdio>
#include <cstdlib>
#include <system_error>

namespace waybill {

Error system_error(std::string_view what) {
  const int code = errno;
  return {code == ENOENT ? ErrorKind::not_found : ErrorKind::unavailable,
          fmt::format("{}: {}", what, std::generic_category().message(code))};
}

void panic(std::string_view what) {
  fmt::print(stderr, "waybill: internal error: {}\n", what);
  std::abort();
}

}  // namespace waybill
