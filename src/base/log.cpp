#include "base/log.hpp"

#include <spdlog/logger.h>
#include <spdlog/sinks/stdout_sinks.h>

#include <array>

#include "base/text.hpp"

namespace waybill::log {

void write(Level level, std::string_view text) {
  static spdlog::logger logger = [] {
    spdlog::logger made{"waybill", std::make_shared<spdlog::sinks::stderr_sink_mt>()};
    made.set_pattern("%Y-%m-%dT%H:%M:%S.%eZ %l %v", spdlog::pattern_time_type::utc);
    return made;
  }();
  constexpr std::array levels{spdlog::level::info, spdlog::level::warn, spdlog::level::err};
  logger.log(levels.at(static_cast<std::size_t>(level)), printable(text));
}

}  // namespace waybill::log
