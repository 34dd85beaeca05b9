#include "syntax/edi/findings.hpp"

#include <fmt/core.h>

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

}  // namespace

void Findings::add(Rule rule, const Spot& spot, std::string message) {
  const document::Severity severity = severity_of(rule);
  if (severity == document::Severity::warning) {
    if (all_.size() - errors_ == warnings_max) return;
  } else if (full() && (is_segment_rule(rule) || is_element_rule(rule))) {
    return;
  } else {
    ++errors_;
  }
  all_.push_back({{.rule = rule,
                   .position = spot.position,
                   .segment = spot.segment,
                   .tag = std::string{spot.tag.substr(0, 3)},
                   .element_number = spot.element != nullptr ? spot.element->number : "",
                   .value = std::string{spot.value.size() <= value_max_bytes ? spot.value : ""}},
                  {.severity = severity,
                   .rule = name_of(rule),
                   .message = std::move(message),
                   .offset_bytes = spot.offset_bytes,
                   .segment = spot.segment,
                   .tag = excerpt(spot.tag, tag_max_characters),
                   .element = element_name(spot),
                   .label = spot.element != nullptr ? spot.element->label : "",
                   .value = excerpt(spot.value)}});
}

void Findings::retract(Rule rule, std::uint32_t segment) {
  errors_ -= std::erase_if(all_, [&](const Finding& finding) {
    return finding.fault.rule == rule && finding.fault.segment == segment;
  });
}

void Findings::clear() {
  all_.clear();
  errors_ = 0;
}

std::string quoted(std::string_view value) { return fmt::format("\"{}\"", excerpt(value)); }

}  // namespace waybill::edi
