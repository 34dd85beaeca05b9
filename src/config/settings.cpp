#include "config/settings.hpp"

#include <fmt/core.h>

#include "base/text.hpp"

namespace waybill::config {
namespace {

constexpr std::int64_t body_limit_bytes = 2LL << 30;

std::vector<translator::PartyId> read_ids(const Table& identity, std::string_view syntax,
                                          std::size_t id_max_bytes) {
  std::vector<translator::PartyId> ids;
  for (const Table& entry : identity.tables(syntax)) {
    // Ids are often pasted with the spaces that pad them in an ISA.
    const std::string qualifier =
        syntax == "x12" ? entry.required_text("qualifier") : entry.text("qualifier");
    ids.push_back({std::string{trimmed(entry.required_text("id"))}, std::string{trimmed(qualifier)}});
    if (ids.back().id.size() > id_max_bytes) {
      entry.mistake("id", fmt::format("an {} id has at most {} characters", syntax, id_max_bytes));
    }
  }
  return ids;
}

http::Endpoint read_endpoint(const Table& listener, std::uint16_t usual_port) {
  http::Endpoint endpoint;
  endpoint.address = listener.text("address", endpoint.address);
  endpoint.port = static_cast<std::uint16_t>(listener.integer("port", usual_port, 0, UINT16_MAX));
  if (!http::is_address(endpoint.address)) {
    listener.mistake("address",
                     fmt::format("\"{}\" is not an IP address, such as 127.0.0.1", endpoint.address));
  }
  return endpoint;
}

QueueSettings read_queue(const Table& queues, const std::string& name) {
  if (!is_name(name)) queues.mistake(name, fmt::format("a queue's name is {}", name_rule));
  if (name == reply_queue || name.ends_with(test_suffix)) {
    queues.mistake(name, fmt::format("the gateway makes the queue \"{}\" itself; choose another name", name));
  }
  return {std::chrono::seconds{queues.table(name).integer("lease_seconds", 30, 1, lease_max_seconds)}};
}

}  // namespace

translator::Identity read_identity(const Table& identity) {
  return {read_ids(identity, "x12", 15), read_ids(identity, "edifact", 35),
          identity.texts("xml").value_or(std::vector<std::string>{})};
}

Settings read_settings(const Table& file) {
  const Table listen = file.table("listen");
  const Table limits = file.table("limits");
  Settings settings{
      .identity = read_identity(file.table("identity")),
      .partner_endpoint = read_endpoint(listen.table("partner"), 4080),
      .api_endpoint = read_endpoint(listen.table("api"), 4081),
      .body_max_bytes =
          static_cast<std::uint64_t>(limits.integer("body_max_bytes", body_limit_bytes, 1, body_limit_bytes)),
      .duplicate_window = std::chrono::days{limits.integer("duplicate_window_days", 365, 1, 36'500)}};
  const Table queues = file.table("queues");
  for (const std::string& name : queues.keys()) settings.queues[name] = read_queue(queues, name);
  return settings;
}

}  // namespace waybill::config
