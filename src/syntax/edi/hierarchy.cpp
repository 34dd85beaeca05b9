#include "syntax/edi/hierarchy.hpp"

#include <fmt/core.h>

#include "syntax/edi/text.hpp"

namespace waybill::edi {
namespace {

/// Zero unless the id is a number as it is plainly written.
std::uint64_t to_plain_number(std::string_view id) {
  return id.starts_with('0') ? 0 : to_count(id).value_or(0);
}

}  // namespace

void Hierarchy::clear() {
  levels_.clear();
  other_ids_.clear();
}

void Hierarchy::add(const Segment& segment, const standards::Segment& definition) {
  const auto report = [&](Rule rule, std::uint16_t position, std::string_view problem) {
    const auto* element =
        position <= definition.elements.size() ? &definition.elements[position - 1] : nullptr;
    const std::string_view value = segment.value(position);
    findings_.add(rule, spot_in(segment, {position}, element, value),
                  fmt::format("{} {}", quoted(value), problem));
  };
  const std::string_view id = segment.value(1);
  const std::string_view parent_id = segment.value(2);
  Level level{.parent = find(parent_id), .id_is_number = to_plain_number(id) == size() + 1};
  if (find(id) != 0) report(Rule::hierarchy_id, 1, "is the id of an earlier HL");
  if (level.parent != 0) level.depth = levels_[level.parent - 1].depth + 1;
  if (level.depth > depth_max) {
    report(Rule::hierarchy_parent, 2, fmt::format("makes the hierarchy deeper than {} levels", depth_max));
    level = {.id_is_number = level.id_is_number};
  } else if (level.parent == 0 && !parent_id.empty() && parent_id != "0") {  // Many write 0 for no parent.
    report(Rule::hierarchy_parent, 2, "is not the id of an earlier HL");
  }
  levels_.push_back(level);
  if (!level.id_is_number && !id.empty()) other_ids_.emplace(id, size());
}

std::uint32_t Hierarchy::find(std::string_view id) const {
  const std::uint64_t number = to_plain_number(id);
  if (number != 0 && number <= size() && levels_[number - 1].id_is_number)
    return static_cast<std::uint32_t>(number);
  const auto found = other_ids_.find(id);
  return found == other_ids_.end() ? 0 : found->second;
}

}  // namespace waybill::edi
