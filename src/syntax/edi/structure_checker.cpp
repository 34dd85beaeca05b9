#include "syntax/edi/structure_checker.hpp"

#include <fmt/core.h>

#include <utility>

namespace waybill::edi {

using standards::Place;

namespace {

/// For how many segments a second reading stays open.
constexpr std::uint32_t doubt_reach = 8;

}  // namespace

void StructureChecker::begin(const standards::Type& type) {
  type_ = &type;
  places_ = type.places().data();
  at_ = 0;
  doubt_ = {};
}

void StructureChecker::end(const Segment& trailer) {
  if (!place(at_).may_end) report_missing(trailer, 0);
}

StructureChecker::Step StructureChecker::recover(const Segment& segment, const standards::Type::Use& use) {
  if (use.column == 0) {
    const bool known = type_->release_has(segment.tag);
    findings_.add(known ? Rule::segment_not_in_type : Rule::segment_unknown, spot_in(segment),
                  known ? "this segment is not part of this type" : "there is no such segment");
    return {};
  }
  const standards::Segment* const wanted = type_->segment(segment.tag);
  std::uint16_t used_up = 0;
  std::uint16_t beyond_required = 0;
  bool passed_required = false;
  for (const std::uint16_t to : type_->places_after(at_)) {
    if (place(to).segment == wanted) {
      const bool room = has_room(at_, to);
      if (room && !passed_required) return move_to(to);
      std::uint16_t& nearest = room ? beyond_required : used_up;
      if (nearest == 0) nearest = to;
    }
    passed_required = passed_required || (to > at_ && place(to).required);
  }

  if (take_second_reading(segment, use)) return move_to(type_->next_place(at_, use));
  if (used_up != 0) {
    report_repeat(segment, used_up);
    return move_to(used_up);
  }
  if (beyond_required != 0) {
    report_missing(segment, beyond_required);
    doubt_ = {segment.position, at_, beyond_required, segment.offset_bytes};
    return move_to(beyond_required);
  }
  report_misplaced(segment);
  return {};
}

bool StructureChecker::take_second_reading(const Segment& segment, const standards::Type::Use& use) {
  if (doubt_.segment == 0 || segment.position - doubt_.segment > (doubt_.jumped_to != 0 ? 1 : doubt_reach))
    return false;
  if (type_->next_place(doubt_.place, use) == 0) return false;
  if (doubt_.jumped_to != 0) {
    findings_.retract(Rule::segment_missing, doubt_.segment);
    findings_.add(Rule::segment_order,
                  {doubt_.offset_bytes, doubt_.segment, place(doubt_.jumped_to).segment->key.name()},
                  fmt::format("it belongs later than the {} after it", segment.name()));
  }
  doubt_ = {segment.position, std::exchange(at_, doubt_.place)};
  counts_.fill(1);
  return true;
}

/// Reports what is required between the current place and `before`, which is zero for the end.
void StructureChecker::report_missing(const Segment& segment, std::uint16_t before) {
  for (const std::uint16_t to : type_->places_after(at_)) {
    if (to == before) return;
    if (to <= at_ || !place(to).required) continue;
    findings_.add(Rule::segment_missing,
                  {segment.offset_bytes, segment.position, place(to).segment->key.name()},
                  fmt::format("this {} is required before {}, but is missing",
                              place(to).loop ? "loop" : "segment", segment.name()));
  }
}

void StructureChecker::report_repeat(const Segment& segment, std::uint16_t to) {
  const Place& repeated = place(to);
  if (counts_[repeated.depth] != repeated.repeat_max) return;  // Once is enough.
  findings_.add(
      repeated.loop ? Rule::loop_repeat : Rule::segment_repeat, spot_in(segment),
      fmt::format("this {} may occur only {} here", repeated.loop ? "loop" : "segment",
                  repeated.repeat_max == 1 ? "once" : fmt::format("{} times", repeated.repeat_max)));
}

/// The segment is either late, or in a loop that has not begun. If what follows fits only after its proper
/// place, reading goes on from there.
void StructureChecker::report_misplaced(const Segment& segment) {
  const standards::Segment* const wanted = type_->segment(segment.tag);
  std::uint16_t late = 0;
  std::uint16_t nested = 0;
  for (std::uint16_t index = 1; index < place(0).end; ++index) {
    if (place(index).segment != wanted) continue;
    const std::uint16_t parent = place(index).parent;
    if (index <= at_ && at_ < place(parent).end) {
      late = index;
    } else if (nested <= at_) {
      nested = index;
    }
  }
  doubt_ = {segment.position, late != 0 ? late : nested};
  if (late != 0) {
    findings_.add(Rule::segment_order, spot_in(segment),
                  fmt::format("it belongs before {}", place(at_).segment->key.name()));
  } else {
    findings_.add(Rule::segment_unexpected, spot_in(segment),
                  fmt::format("it belongs in a loop, but no {} has begun one",
                              place(place(nested).parent).segment->key.name()));
  }
}

}  // namespace waybill::edi
