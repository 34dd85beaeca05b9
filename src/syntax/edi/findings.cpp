#include "syntax/edi/findings.hpp"

#include <fmt/core.h>

#include "syntax/edi/marked_segment.hpp"
#include "syntax/edi/text.hpp"

namespace waybill::edi {
namespace {

constexpr std::size_t value_max_bytes = 99;
constexpr std::size_t tag_max_characters = 12;

std::string element_name(const Spot& spot) {
  if (spot.element != nullptr) return std::string{spot.element->key.name()};
  if (spot.position.element == 0) return {};
  const std::string name =
      fmt::format("{}{:02}", excerpt(spot.tag, tag_max_characters), spot.position.element);
  return spot.position.component == 0 ? name : fmt::format("{}_{}", name, spot.position.component);
}

/// Empty if nothing of it would show, since an acknowledgement needs more than spaces there.
std::string_view tag_to_echo(std::string_view name) {
  const std::string_view tag = name.substr(0, 3);
  const auto shows = [](char byte) { return is_printable(byte) && byte != ' '; };
  return std::ranges::any_of(tag, shows) ? tag : std::string_view{};
}

}  // namespace

const Waiver* Findings::find_waiver(Rule rule, const Spot& spot) const {
  for (const Waiver& waiver : waivers_) {
    if (waiver.rule != rule) continue;
    if (waiver.place.empty() || waiver.place == spot.tag) return &waiver;
    const std::string name = element_name(spot);
    if (waiver.place == name || waiver.place == name.substr(0, name.find('_'))) return &waiver;
  }
  return nullptr;
}

bool Findings::add(Rule rule, const Spot& spot, std::string message, Weight weight) {
  using enum document::Severity;
  const Waiver* const waiver = weight == Weight::binding ? nullptr : find_waiver(rule, spot);
  const bool irregular = weight == Weight::irregular || severity_of(rule) == warning;
  const bool waived = waiver != nullptr && !irregular;
  const bool lenient = !strict_ || rule == Rule::no_definition;
  const document::Severity severity = waiver != nullptr || (irregular && lenient) ? warning : error;
  if (waived) {
    if (waived_ == waived_max) return true;
    ++waived_;
  } else if (severity == warning) {
    if (all_.size() - errors_ - waived_ == warnings_max) return true;
  } else if (full() && (irregular || is_segment_rule(rule) || is_element_rule(rule))) {
    return false;
  } else {
    ++errors_;
  }
  if (waiver != nullptr) message += fmt::format(" (waived: {})", waiver->reason);
  all_.push_back({{.rule = rule,
                   .position = spot.position,
                   .segment = spot.segment,
                   .tag = std::string{tag_to_echo(spot.tag)},
                   .element_number = spot.element != nullptr ? spot.element->number : "",
                   .value = std::string{spot.value.size() <= value_max_bytes ? spot.value : ""},
                   .loop_id = loop_id_,
                   .waived = waived},
                  {.severity = severity,
                   .rule = name_of(rule),
                   .message = std::move(message),
                   .offset_bytes = spot.offset_bytes,
                   .segment = spot.segment,
                   .tag = excerpt(spot.tag, tag_max_characters),
                   .element = element_name(spot),
                   .label = spot.element != nullptr ? spot.element->label : "",
                   .value = excerpt(spot.value),
                   .marked = spot.in.text != nullptr ? mark(spot.in, spot.position) : ""}});
  return severity == warning;
}

void Findings::retract(Rule rule, std::uint32_t segment) {
  errors_ -= std::erase_if(all_, [&](const Finding& finding) {
    return finding.fault.rule == rule && finding.fault.segment == segment && !finding.fault.waived;
  });
}

void Findings::clear() {
  all_.clear();
  errors_ = 0;
  waived_ = 0;
  loop_id_ = {};
}

std::string describe(const standards::Place& place) {
  const std::string qualifier = excerpt(qualifier_text(place));
  const std::string_view noun = place.loop ? "loop" : "segment";
  if (qualifier.empty() && place.label.empty()) return fmt::format("this {}", noun);
  return fmt::format("this {} ({}{}{})", noun, place.label,
                     qualifier.empty() || place.label.empty() ? "" : ", ", qualifier);
}

std::string quoted(std::string_view value) { return fmt::format("\"{}\"", excerpt(value)); }

}  // namespace waybill::edi
