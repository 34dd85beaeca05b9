// What gateway.toml says. docs/settings.md describes each key.
#pragma once

#include <cstdint>
#include <map>
#include <string>

#include "base/clock.hpp"
#include "config/toml_table.hpp"
#include "translator/profile.hpp"
#include "transport/http/server.hpp"

namespace waybill::config {

/// Where applications' replies go. It is the gateway's own, so no home declares it.
inline constexpr std::string_view reply_queue = "replies";
/// Every queue has a twin with this after its name, for test traffic.
inline constexpr std::string_view test_suffix = ".test";

[[nodiscard]] inline std::string queue_for(std::string_view queue, bool test) {
  return std::string{queue}.append(test ? test_suffix : "");
}

inline constexpr std::int64_t lease_max_seconds = 12 * 60 * 60;

struct QueueSettings {
  Duration lease;
};

struct Settings {
  translator::Identity identity;
  http::Endpoint partner_endpoint;
  http::Endpoint api_endpoint;
  std::uint64_t body_max_bytes = 0;
  Duration duplicate_window{};
  std::map<std::string, QueueSettings, std::less<>> queues;
};

[[nodiscard]] Settings read_settings(const Table& file);

/// The [identity] of gateway.toml or of a partner's file.
[[nodiscard]] translator::Identity read_identity(const Table& identity);

}  // namespace waybill::config
