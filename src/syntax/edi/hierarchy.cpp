#include "syntax/edi/hierarchy.hpp"

#include <fmt/core.h>

#include <array>

#include "syntax/edi/absence.hpp"
#include "syntax/edi/text.hpp"

namespace waybill::edi {
namespace {

/// Zero unless the id is a number as it is plainly written.
std::uint64_t to_plain_number(std::string_view id) {
  return id.starts_with('0') ? 0 : to_count(id).value_or(0);
}

/// HIPAA's guides prescribe HL04. Elsewhere it is optional, and senders are careless with it.
bool is_hipaa_level(const standards::Type& type, const standards::Place& place) {
  constexpr auto ids = std::to_array<std::string_view>({"270", "271", "276", "277", "278", "837"});
  return place.namesakes != nullptr && std::ranges::count(ids, type.id()) != 0;
}

}  // namespace

void Hierarchy::begin(const standards::Type* type) {
  type_ = type;
  has_levels_ = false;
  doubtful_ = false;
  levels_.clear();
  other_ids_.clear();
  missing_ids_.clear();
}

void Hierarchy::report(Rule rule, const Segment& segment, const standards::Place& place,
                       std::uint16_t position, std::string_view problem) {
  const auto& elements = place.segment->elements;
  const std::string_view value = segment.value(position);
  findings_.add(
      rule,
      spot_in(segment, {position}, position <= elements.size() ? &elements[position - 1] : nullptr, value),
      fmt::format("{} {}", quoted(value), problem));
  doubtful_ = true;
}

void Hierarchy::add(const Segment& segment, const standards::Place& place, bool guessed) {
  doubtful_ = doubtful_ || guessed;
  has_levels_ = has_levels_ || place.namesakes != nullptr;
  const std::string_view id = given(segment.value(1));
  const std::string_view parent_id = given(segment.value(2));
  Level level{.parent = find(parent_id), .id_is_number = to_plain_number(id) == size() + 1};
  if (find(id) != 0) report(Rule::hierarchy_id, segment, place, 1, "is the id of an earlier HL");
  if (level.parent != 0) level.depth = levels_[level.parent - 1].depth + 1;
  if (level.depth > depth_max) {
    report(Rule::hierarchy_parent, segment, place, 2,
           fmt::format("makes the hierarchy deeper than {} levels", depth_max));
    level = {.id_is_number = level.id_is_number};
  } else if (level.parent == 0 && !parent_id.empty() && parent_id != "0") {  // Many write 0 for no parent.
    if (missing_ids_.emplace(parent_id).second)
      report(Rule::hierarchy_parent, segment, place, 2, "is not the id of an earlier HL");
  } else if (!guessed) {
    check_level(segment, place, level);
  }
  level.place = guessed ? 0 : static_cast<std::uint16_t>(&place - type_->places().data());
  if (const std::string_view code = segment.value(4); code.size() == 1) level.child_code = code.front();
  level.segment = segment.position;
  level.offset_bytes = segment.offset_bytes;
  if (level.parent != 0) levels_[level.parent - 1].has_child = true;
  levels_.push_back(level);
  if (!level.id_is_number && !id.empty()) other_ids_.emplace(id, size());
}

void Hierarchy::check_level(const Segment& segment, const standards::Place& place, const Level& level) {
  const std::uint16_t above = level.parent == 0 ? 0 : levels_[level.parent - 1].place;
  const bool unknown = level.parent != 0 && above == 0;
  if (place.under.empty() || unknown || std::ranges::count(place.under, above) != 0) return;
  report(Rule::hierarchy_parent, segment, place, 2,
         fmt::format("is wrong: {} belongs {}", describe(place),
                     place.is_sublevel() ? "under an " + qualifier_text(type_->places()[place.under.front()])
                                         : "at the top"));
}

void Hierarchy::end(const Segment& trailer) {
  const auto is_missing_level = [](const Finding& finding) {
    return finding.fault.rule == Rule::segment_missing && finding.fault.tag == "HL";
  };
  if (levels_.empty() || doubtful_ || std::ranges::any_of(findings_.all(), is_missing_level)) return;
  if (has_levels_) check_required_levels(trailer);
  // After any other error, an HL may have gone unread.
  if (!findings_.has_error()) check_child_codes();
}

void Hierarchy::check_child_codes() {
  for (const Level& level : levels_) {
    if (level.child_code != (level.has_child ? '0' : '1')) continue;
    const standards::Place& place = type_->places()[level.place];
    const auto& elements = place.segment->elements;
    if (elements.size() < 4 || findings_.full()) return;
    findings_.set_loop(place.loop_id);
    findings_.add(Rule::hierarchy_parent,
                  {level.offset_bytes, level.segment, "HL", {4}, &elements[3], {&level.child_code, 1}},
                  level.has_child ? R"("0" says that no HL stands under this one, but one does)"
                                  : R"("1" says that an HL stands under this one, but none does)",
                  is_hipaa_level(*type_, place) ? Weight::usual : Weight::irregular);
  }
}

void Hierarchy::check_required_levels(const Segment& trailer) {
  const std::vector<standards::Place>& places = type_->places();
  std::vector<std::pair<std::uint32_t, std::uint16_t>> children;
  children.reserve(levels_.size());
  for (const Level& level : levels_) children.emplace_back(level.parent, level.place);
  std::ranges::sort(children);
  for (std::uint32_t number = 1; number <= size() && !findings_.full(); ++number) {
    const std::uint16_t own = levels_[number - 1].place;
    for (std::uint16_t index = places[own].first; index < places[own].next; index = places[index].end) {
      const standards::Place& below = places[index];
      if (!below.required || !below.is_sublevel() || below.under.front() != own ||
          std::ranges::binary_search(children, std::pair{number, index}))
        continue;
      findings_.set_loop(below.loop_id);
      findings_.add(
          Rule::segment_missing, {trailer.offset_bytes, trailer.position, "HL"},
          fmt::format("{} is required under HL number {}, but is missing", describe(below), number));
    }
  }
}

std::uint32_t Hierarchy::find(std::string_view id) const {
  const std::uint64_t number = to_plain_number(id);
  if (number != 0 && number <= size() && levels_[number - 1].id_is_number)
    return static_cast<std::uint32_t>(number);
  const auto found = other_ids_.find(id);
  return found == other_ids_.end() ? 0 : found->second;
}

}  // namespace waybill::edi
