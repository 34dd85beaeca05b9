#include "config/partner.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "base/text.hpp"
#include "standards/catalog.hpp"
#include "translator/translation.hpp"
#include "translator/waivers.hpp"
#include "translator/xml_translation.hpp"

namespace waybill::config {
namespace {

using document::Value;

std::string syntax_of(const std::string& type) { return type.substr(0, type.find('/')); }

/// `scope` is the type or the profile that they are for.
template <class Scope>
void read_waivers(const Table& owner, Scope& scope, const standards::Catalog& catalog) {
  for (const Table& entry : owner.tables("waivers")) {
    translator::Waiver waiver{entry.text("rule"), entry.text("place"), entry.text("reason")};
    if (const auto usable = translator::check_waiver(waiver, scope, &catalog); !usable)
      entry.mistake("rule", usable.error().message);
    scope.waivers.push_back(std::move(waiver));
  }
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
                              .charset = file.text("charset"),
                              .strict = file.flag("strict", false)}};
  for (const std::string& transport : partner.transports) {
    if (transport != "http")
      file.mistake("transports", fmt::format("unknown transport \"{}\"; there is \"http\"", transport));
  }
  if (const auto known = translator::check_charset(partner.profile.charset); !known) {
    file.mistake("charset", known.error().message);
  }
  claim_ids(identity, partner);
  for (const Table& inbound : file.tables("inbound")) read_inbound(inbound, partner);
  read_waivers(file, partner.profile, catalog_);
  partner.tree = tree_of(file, partner);
  return partner;
}

void PartnerReader::read_inbound(const Table& inbound, Partner& partner) {
  const Route route = read_route(inbound);
  const std::string name = inbound.required_text("type");
  auto type = read_type(inbound, name);
  if (!type) {
    if (!name.empty()) inbound.mistake("type", type.error().message);
    std::ignore = inbound.tables("waivers");  // Known keys, which cannot be checked without the type.
    return;
  }
  read_waivers(inbound, *type, catalog_);
  const bool has_own_id = has_id_for(partner.profile.sender, syntax_of(name));
  if (!has_own_id || !has_id_for(partner.profile.receiver, syntax_of(name))) {
    inbound.mistake("type", fmt::format("every {} would be refused: [identity] has no {} id in {}", name,
                                        syntax_of(name), has_own_id ? "gateway.toml" : "this file"));
  }
  if (!partner.routes.emplace(name, route).second) inbound.mistake("type", name + " is listed twice");
  partner.profile.types.push_back(*std::move(type));
}

Route PartnerReader::read_route(const Table& inbound) {
  Route route{files_.map(inbound), inbound.required_text("message"), inbound.required_text("queue")};
  if (route.queue.ends_with(test_suffix)) {
    inbound.mistake("queue", "name the queue without \".test\": test traffic goes to that twin by itself");
  } else if (!route.queue.empty() && !settings_.queues.contains(route.queue)) {
    std::vector<std::string_view> names;
    names.reserve(settings_.queues.size());
    for (const auto& [name, queue] : settings_.queues) names.push_back(name);
    inbound.mistake("queue", fmt::format("gateway.toml has no [queues.{}]{}", route.queue,
                                         suggestion(route.queue, names)));
  }
  return route;
}

// A type that nothing could check would have all its documents rejected, through no fault of the partner's.
Result<translator::AcceptedType> PartnerReader::read_type(const Table& inbound, const std::string& name) {
  const auto wrong = [](std::string_view type, std::string_view why) {
    return Error{ErrorKind::invalid, fmt::format("\"{}\" {}", type, why)};
  };
  translator::AcceptedType type{name, files_.schema(inbound)};
  const bool has_schema = !inbound.text("schema").empty();
  const bool has_guide = !inbound.text("guide").empty();
  const std::string definition = inbound.text("definition", name);
  if (translator::is_xml_type(name)) {
    if (has_guide || definition != name)
      return wrong(name, "is XML, so it takes a schema, and no guide or definition");
    if (has_schema || translator::has_built_in_xml_schema(name)) return type;
    return wrong(name, "has no built-in schema: name an XSD as its schema");
  }
  if (syntax_of(name) != "xml") type.definition = TRY(catalog_.share(definition));
  if (!type.definition) {
    return wrong(definition,
                 "is not a known type: `waybill standards list` gives those of X12 and EDIFACT, and XML's "
                 "are like xml/ubl/Invoice");
  }
  if (has_schema) return wrong(name, "is not XML, so it takes no schema");
  if (syntax_of(definition) != syntax_of(name) || std::ranges::count(name, '/') != 2)
    return wrong(name, "cannot be read as " + definition);
  if (auto guided = files_.guided(inbound, definition)) type.definition = std::move(guided);
  return type;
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
