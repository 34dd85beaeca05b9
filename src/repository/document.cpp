#include "repository/document.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "repository/stored_json.hpp"

namespace waybill::repository {
namespace {

constexpr auto kind_names =
    std::to_array<std::string_view>({"payload", "transaction", "acknowledgement", "reply"});
constexpr auto state_names = std::to_array<std::string_view>(
    {"incomplete", "received", "accepted", "partly-accepted", "rejected", "held", "discarded", "queued",
     "taken", "noted", "waiting", "collected"});

struct TextField {
  std::string_view name;
  std::string Document::* member;
};

constexpr std::array text_fields{
    TextField{"at", &Document::at},
    TextField{"partner", &Document::partner},
    TextField{"parent", &Document::parent},
    TextField{"type", &Document::type},
    TextField{"key", &Document::key},
    TextField{"interchange_control_number", &Document::interchange_control_number},
    TextField{"group_control_number", &Document::group_control_number},
    TextField{"control_number", &Document::control_number},
    TextField{"queue", &Document::queue},
    TextField{"reason", &Document::reason},
    TextField{"held_behind", &Document::held_behind},
    TextField{"possible_duplicate_of", &Document::possible_duplicate_of},
};

template <class Enum>
Result<Enum> named(std::span<const std::string_view> names, std::string_view name, std::string_view key) {
  const auto found = std::ranges::find(names, name);
  if (found != names.end()) return static_cast<Enum>(found - names.begin());
  return Error{ErrorKind::unavailable, fmt::format("the record {} holds the unknown word \"{}\"", key, name)};
}

bool has_verdict(const Document& document) {
  return document.kind == Kind::payload && document.state != State::received &&
         document.state != State::incomplete;
}

void write_counts(json::Writer& out, const Document& payload) {
  out.member("accepted", payload.accepted).member("rejected", payload.rejected);
  out.key("acknowledgements").begin_array();
  for (const std::string& id : payload.acknowledgements) out.value(id);
  out.end_array();
}

void write_diagnostics(json::Writer& out, const Document& document) {
  out.key("diagnostics").raw(document.diagnostics.empty() ? std::string_view{"[]"} : document.diagnostics);
  out.member_if_set("diagnostics_omitted", document.diagnostics_omitted);
}

}  // namespace

std::string_view name_of(Kind kind) { return kind_names.at(static_cast<std::size_t>(kind)); }
std::string_view name_of(State state) { return state_names.at(static_cast<std::size_t>(state)); }

std::string transaction_id(std::string_view payload, std::uint64_t ordinal) {
  return fmt::format("{}.{}", payload, ordinal);
}

void write_summary(json::Writer& out, const Document& document) {
  out.member("id", document.id)
      .member("kind", name_of(document.kind))
      .member("state", name_of(document.state));
  for (const TextField& field : text_fields) out.member_if_set(field.name, document.*field.member);
  out.member_if_set("test", document.test);
  out.member("size_bytes", document.content.size_bytes).member_if_set("sha256", document.content.sha256);
  if (has_verdict(document)) write_counts(out, document);
  if (document.kind != Kind::transaction) return;
  out.member("offset_bytes", document.offset_bytes).key("keys").begin_array();
  for (const BusinessKey& key : document.keys) {
    out.begin_object().member("kind", key.kind).member("value", key.value).end_object();
  }
  out.end_array();
}

void write_members(json::Writer& out, const Document& document) {
  write_summary(out, document);
  if (has_verdict(document) || document.kind == Kind::transaction) write_diagnostics(out, document);
}

void write_verdict(json::Writer& out, const Document& payload) {
  if (!has_verdict(payload)) return;
  write_counts(out, payload);
  write_diagnostics(out, payload);
}

std::string encode(const Document& document) {
  std::string record;
  record.reserve(512);
  json::Writer out{record};
  write_members(out.begin_object().member("v", record_format), document);
  out.end_object();
  return record;
}

Result<Document> decode(std::string_view key, std::string_view record) {
  const StoredJson stored = TRY(StoredJson::parse(key, record));
  Document document{.id = stored.text("id"),
                    .test = stored.flag("test"),
                    .content = {stored.count("size_bytes"), stored.text("sha256")},
                    .offset_bytes = stored.count("offset_bytes"),
                    .accepted = stored.count("accepted"),
                    .rejected = stored.count("rejected"),
                    .diagnostics_omitted = stored.count("diagnostics_omitted")};
  document.kind = TRY(named<Kind>(kind_names, stored.text("kind"), key));
  document.state = TRY(named<State>(state_names, stored.text("state"), key));
  for (const TextField& field : text_fields) document.*field.member = stored.text(field.name);
  for (const auto item : stored.list("keys")) {
    document.keys.push_back({StoredJson::text_of(item["kind"]), StoredJson::text_of(item["value"])});
  }
  for (const auto item : stored.list("acknowledgements")) {
    document.acknowledgements.push_back(StoredJson::text_of(item));
  }
  if (!stored.list("diagnostics").empty()) document.diagnostics = json::to_string(stored["diagnostics"]);
  return document;
}

}  // namespace waybill::repository
