#include "translator/xml_identity.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "syntax/xml/nodes.hpp"

namespace waybill::translator {
namespace {

struct Claim {
  pugi::xml_node element;
  std::string id;
};

struct Role {
  std::string_view path;
  const Identity& identity;
  std::string_view rule;
  std::string_view owner;
  bool needs_all;
};

std::vector<Claim> claims_of(pugi::xml_node party, std::span<const XmlIdPlace> places) {
  std::vector<Claim> claims;
  int rank = 0;
  for (const XmlIdPlace& place : places) {
    if (!claims.empty() && place.rank != rank) break;
    rank = place.rank;
    for (const pugi::xml_node element : xml::select(party, place.path)) {
      std::string id{trimmed(xml::text_of(element))};
      if (!id.empty()) claims.push_back({element, std::move(id)});
    }
  }
  return claims;
}

/// An entry is an id alone, or after its scheme as in "0088:5412345000013".
bool owns(const Identity& identity, const Claim& claim) {
  const std::string with_scheme = fmt::format("{}:{}", claim.element.attribute("schemeID").value(), claim.id);
  return std::ranges::any_of(
      identity.xml, [&](const std::string& entry) { return entry == claim.id || entry == with_scheme; });
}

/// False if it adds a fault.
bool check_party(pugi::xml_node party, std::span<const XmlIdPlace> places, const Role& role,
                 xml::Faults& faults) {
  const std::vector<Claim> claims = claims_of(party, places);
  if (claims.empty()) {
    faults.add(role.rule, party,
               fmt::format("no id or name is given; it must be one of {} XML ids", role.owner));
    return false;
  }
  const auto owned = [&](const Claim& claim) { return owns(role.identity, claim); };
  const auto foreign = std::ranges::find_if_not(claims, owned);
  if (foreign == claims.end() || (!role.needs_all && std::ranges::any_of(claims, owned))) return true;
  faults.add(role.rule, foreign->element,
             fmt::format("{} is not one of {} XML ids", xml::in_quotes(foreign->id), role.owner));
  return false;
}

}  // namespace

void check_identities(pugi::xml_node root, const XmlClassification& kind, const Profile& profile,
                      xml::Faults& faults) {
  for (const Role& role : {Role{kind.type->sender, profile.sender, "sender-id", "this partner's", true},
                           Role{kind.type->receiver, profile.receiver, "receiver-id", "our", false}}) {
    for (const pugi::xml_node party : xml::select(root, role.path)) {
      if (!check_party(party, kind.family->ids, role, faults)) break;
    }
  }
}

}  // namespace waybill::translator
