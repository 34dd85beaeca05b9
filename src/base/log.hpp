// The operator's log, on standard error. It names documents by id and never holds a payload.
#pragma once

#include <fmt/core.h>

#include <string_view>

namespace waybill::log {

enum class Level { info, warning, error };

/// Control characters in `text` are spelled out, so nobody can forge a line.
void write(Level level, std::string_view text);

template <class... Args>
void info(fmt::format_string<Args...> format, Args&&... args) {
  write(Level::info, fmt::format(format, std::forward<Args>(args)...));
}

template <class... Args>
void warning(fmt::format_string<Args...> format, Args&&... args) {
  write(Level::warning, fmt::format(format, std::forward<Args>(args)...));
}

template <class... Args>
void error(fmt::format_string<Args...> format, Args&&... args) {
  write(Level::error, fmt::format(format, std::forward<Args>(args)...));
}

}  // namespace waybill::log
