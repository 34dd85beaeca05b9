#include "config/partner.hpp"

#include <fmt/core.h>

#include "base/byte_source.hpp"
#include "base/text.hpp"
#include "syntax/xml/schema.hpp"
#include "translator/translation.hpp"
#include "translator/xml_translation.hpp"

namespace waybill::config {
namespace {

namespace fs = std::filesystem;
using document::Value;

Result<std::shared_ptr<const mapper::Map>> load_map(const fs::path& file) {
  auto map = TRY(mapper::Map::compile(TRY(read_file(file)), file.native()));
  TRY(map->check_names());
  return map;
}

Result<std::shared_ptr<const xml::Schema>> load_schema(const fs::path& file) {
  return xml::Schema::load(file);
}

/// A file that fails is reported at the first line that names it.
template <class Loaded, class Load>
Loaded load_once(std::map<std::string, Loaded>& cache, const fs::path& file, const Table& table,
                 std::string_view key, Load load) {
  const auto [entry, is_new] = cache.try_emplace(file.lexically_normal());
  if (!is_new) return entry->second;
  if (auto loaded = load(entry->first)) {
    entry->second = *std::move(loaded);
  } else {
    table.mistake(key, fmt::format("cannot use this {}: {}", key, loaded.error().message));
  }
  return entry->second;
}

/// A type that nothing could check would have all its documents rejected, through no fault of the partner's.
Result<> check_type(const std::string& name, bool has_schema) {
  const auto wrong = [&](std::string_view why) {
    return Error{ErrorKind::invalid, fmt::format("\"{}\" {}", name, why)};
  };
  if (translator::is_xml_type(name)) {
    if (has_schema || translator::has_built_in_xml_schema(name)) return {};
    return wrong("has no built-in schema: name an XSD as its schema");
  }
  if (!TRY(translator::built_in_subject(name))) {
    return wrong("is not a known type, such as x12/004010/850, edifact/D96A/ORDERS or xml/ubl/Invoice");
  }
  if (has_schema) return wrong("is not XML, so it takes no schema");
  return {};
}

bool has_id_for(const translator::Identity& identity, std::string_view syntax) {
  if (syntax == "x12") return !identity.x12.empty();
  return syntax == "edifact" ? !identity.edifact.empty() : !identity.xml.empty();
}

}  // namespace

Partner PartnerReader::read(const Table& file, const std::string& name) {
  const Table identity = file.table("identity");
  Partner partner{.name = name,
                  .test = file.flag("test", false),
                  .report_gaps = file.flag("report_gaps", true),
                  .transports = file.texts("transports").value_or(std::vector<std::string>{"http"}),
                  .profile = {.sender = read_identity(identity),
                              .receiver = settings_.identity,
                              .xml_responses = file.flag("xml_responses", false),
                              .charset = file.text("charset")}};
  for (const std::string& transport : partner.transports) {
    if (transport != "http")
      file.mistake("transports", fmt::format("unknown transport \"{}\"; there is \"http\"", transport));
  }
  if (const auto known = translator::check_charset(partner.profile.charset); !known) {
    file.mistake("charset", known.error().message);
  }
  claim_ids(identity, partner);
  for (const Table& inbound : file.tables("inbound")) read_inbound(inbound, partner);
  partner.tree = tree_of(file, partner);
  return partner;
}

void PartnerReader::read_inbound(const Table& inbound, Partner& partner) {
  const translator::AcceptedType type{inbound.required_text("type"), read_schema(inbound)};
  const Route route{read_map(inbound), inbound.required_text("message"), inbound.required_text("queue")};

  if (route.queue.ends_with(test_suffix)) {
    inbound.mistake("queue", "name the queue without \".test\": test traffic goes to that twin by itself");
  } else if (!route.queue.empty() && !settings_.queues.contains(route.queue)) {
    std::vector<std::string_view> names;
    names.reserve(settings_.queues.size());
    for (const auto& [name, queue] : settings_.queues) names.push_back(name);
    inbound.mistake("queue", fmt::format("gateway.toml has no [queues.{}]{}", route.queue,
                                         suggestion(route.queue, names)));
  }
  if (type.name.empty()) return;
  const std::string syntax = type.name.substr(0, type.name.find('/'));
  if (const auto usable = check_type(type.name, !inbound.text("schema").empty()); !usable) {
    inbound.mistake("type", usable.error().message);
  } else if (!has_id_for(partner.profile.sender, syntax) || !has_id_for(partner.profile.receiver, syntax)) {
    inbound.mistake("type",
                    fmt::format("every {} would be refused: [identity] has no {} id in {}", type.name, syntax,
                                has_id_for(partner.profile.sender, syntax) ? "gateway.toml" : "this file"));
  }
  if (!partner.routes.emplace(type.name, route).second)
    inbound.mistake("type", type.name + " is listed twice");
  partner.profile.types.push_back(type);
}

std::shared_ptr<const mapper::Map> PartnerReader::read_map(const Table& inbound) {
  const std::string file = inbound.required_text("map");
  return file.empty() ? nullptr : load_once(maps_, home_ / file, inbound, "map", load_map);
}

std::shared_ptr<const xml::Schema> PartnerReader::read_schema(const Table& inbound) {
  const std::string file = inbound.text("schema");
  return file.empty() ? nullptr : load_once(schemas_, home_ / file, inbound, "schema", load_schema);
}

void PartnerReader::claim_ids(const Table& identity, const Partner& partner) {
  const auto claim = [&](std::string_view syntax, std::string_view id, std::string_view qualifier) {
    const auto owner =
        owners_.try_emplace(fmt::format("{}\n{}\n{}", syntax, id, qualifier), partner.name).first;
    if (owner->second == partner.name) return;
    identity.mistake(
        syntax, fmt::format("the {} id {} already belongs to the partner {}", syntax, id, owner->second));
  };
  for (const auto& [id, qualifier] : partner.profile.sender.x12) claim("x12", id, qualifier);
  for (const auto& [id, qualifier] : partner.profile.sender.edifact) claim("edifact", id, qualifier);
  for (const std::string& id : partner.profile.sender.xml) claim("xml", id, "");
}

Value PartnerReader::tree_of(const Table& file, const Partner& partner) {
  const std::array<document::Member, 4> members{{
      {document::Key{"id"}, Value::string(arena_.copy(partner.name))},
      {document::Key{"name"}, Value::string(arena_.copy(file.text("name", partner.name)))},
      {document::Key{"test"}, Value::boolean(partner.test)},
      {document::Key{"values"}, file.table("values").tree(arena_)},
  }};
  return Value::object(arena_.copy(std::span<const document::Member>{members}));
}

}  // namespace waybill::config
