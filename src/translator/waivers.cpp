#include "translator/waivers.hpp"

#include <fmt/core.h>

#include <span>

#include "base/text.hpp"
#include "standards/catalog.hpp"
#include "syntax/edi/rule.hpp"
#include "syntax/edi/text.hpp"

namespace waybill::translator {
namespace {

using edi::Rule;
using Names = std::vector<std::string_view>;

template <class... Arguments>
Error mistake(fmt::format_string<Arguments...> text, Arguments&&... arguments) {
  return {ErrorKind::invalid, fmt::format(text, std::forward<Arguments>(arguments)...)};
}

void add_elements(const standards::Parts& parts, Names& names) {
  for (const standards::Element& element : parts.elements) {
    names.push_back(element.key.name());
    add_elements(element.components, names);
  }
}

/// `only` is empty for every segment.
void add_places(const standards::Type& type, const Names& only, Names& names) {
  for (const standards::Place& place : std::span{type.places()}.subspan(1)) {
    if (!only.empty() && std::ranges::count(only, place.segment->key.name()) == 0) continue;
    names.push_back(place.segment->key.name());
    add_elements(*place.segment, names);
  }
}

/// The segments and elements that a diagnostic about this type can name.
Result<> add_places(const AcceptedType& type, const standards::Catalog& catalog, bool envelopes,
                    Names& names) {
  const bool x12 = type.name.starts_with("x12/");
  if (!x12 && !type.name.starts_with("edifact/")) return {};
  const standards::Type* const definition =
      type.definition ? type.definition.get() : TRY(catalog.find(type.name));
  if (definition != nullptr) add_places(*definition, {}, names);
  add_places(*TRY(standards::built_in_catalog().find(x12 ? "service/x12" : "service/edifact")),
             envelopes ? Names{} : Names{"ST", "UNH"}, names);
  // Trailers have no definition.
  const auto add = [&](const Names& more) { names.insert(names.end(), more.begin(), more.end()); };
  add(x12 ? Names{"SE", "SE01", "SE02"} : Names{"UNT", "UNT01", "UNT02"});
  if (envelopes) {
    add(x12 ? Names{"GE", "GE01", "GE02", "IEA", "IEA01", "IEA02"}
            : Names{"UNA", "UNO", "UNE", "UNE01", "UNE02", "UNZ", "UNZ01", "UNZ02"});
  }
  return {};
}

Result<Names> places_of(std::span<const AcceptedType> types, const standards::Catalog* catalog,
                        bool envelopes) {
  Names places;
  for (const AcceptedType& type : types) {
    TRY(add_places(type, catalog != nullptr ? *catalog : standards::built_in_catalog(), envelopes, places));
  }
  return places;
}

Result<> check_place(Rule rule, std::string_view place, const Names& places) {
  const bool tag = edi::is_tag(place);
  if (rule == Rule::segment_unknown || rule == Rule::segment_not_in_type) {
    if (tag && std::ranges::count(places, place) == 0) return {};
    return mistake("the place of {} is a tag that the type does not have, and \"{}\" is not", name_of(rule),
                   place);
  }
  if (std::ranges::count(places, place) == 0 && rule != Rule::element_surplus) {
    return mistake("there is no segment or element \"{}\" here{}", place, suggestion(place, places));
  }
  if ((edi::is_segment_rule(rule) || rule == Rule::element_surplus) &&
      (!tag || std::ranges::count(places, place) == 0)) {
    return mistake("the place of {} is one of the type's segments, and \"{}\" is not", name_of(rule), place);
  }
  return {};
}

Result<> check(const Waiver& waiver, std::span<const AcceptedType> types, const standards::Catalog* catalog,
               bool envelopes) {
  const std::optional<Rule> rule = edi::rule_named(waiver.rule);
  if (!rule)
    return mistake("there is no rule \"{}\"{}", waiver.rule, suggestion(waiver.rule, edi::rule_names()));
  if (!edi::can_be_waived(*rule)) {
    return mistake("{} can never be waived: a document could be forged, doubled, cut short or misread",
                   waiver.rule);
  }
  if (!envelopes && edi::is_interchange_rule(*rule)) {
    return mistake("{} is about a whole interchange, so waive it for the partner and not for one type",
                   waiver.rule);
  }
  if (trimmed(waiver.reason).empty())
    return mistake("a waiver needs a reason, which is recorded with each use");
  const Names places = TRY(places_of(types, catalog, envelopes));
  if (places.empty()) return mistake("a waiver is only for X12 and EDIFACT types");
  if (!envelopes && std::ranges::count(places, waiver.place) == 0) {
    const Names with_envelopes = TRY(places_of(types, catalog, true));
    if (std::ranges::count(with_envelopes, waiver.place) != 0) {
      return mistake(
          "{} is in the envelope around all types, so waive it for the partner and not for one type",
          waiver.place);
    }
  }
  return waiver.place.empty() ? Result<>{} : check_place(*rule, waiver.place, places);
}

}  // namespace

Result<> check_waiver(const Waiver& waiver, const AcceptedType& type, const standards::Catalog* catalog) {
  return check(waiver, {&type, 1}, catalog, false);
}

Result<> check_waiver(const Waiver& waiver, const Profile& profile, const standards::Catalog* catalog) {
  return check(waiver, profile.types, catalog, true);
}

}  // namespace waybill::translator
