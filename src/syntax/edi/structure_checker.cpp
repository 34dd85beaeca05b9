// Moves among namesakes and under a guide. What follows a fault is in structure_recovery.cpp.
#include "syntax/edi/structure_checker.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace waybill::edi {

using standards::Place;

void StructureChecker::begin(const standards::Type& type) {
  type_ = &type;
  places_ = type.places().data();
  at_ = 0;
  plain_ = type.is_plain();
  guess_depth_ = 0;
  excused_.fill(0);
  if (namesake_counts_.size() < type.places().size()) namesake_counts_.resize(type.places().size());
  doubt_ = {};
}

void StructureChecker::end(const Segment& trailer) {
  if (!place(at_).may_end || (!plain_ && leaves_owed(0))) report_missing(trailer, 0);
}

StructureChecker::Step StructureChecker::advance_with_care(const Segment& segment, std::uint16_t nearest) {
  const std::uint16_t to = nearest != 0 ? choose(nearest, segment) : 0;
  return to != 0 && has_room(to) && !leaves_owed(nearest) ? enter(segment, to) : recover(segment);
}

/// The namesake for the segment's qualifier, with room if one has any. Zero if there is none.
std::uint16_t StructureChecker::choose(std::uint16_t position, const Segment& segment) const {
  if (place(position).namesakes == nullptr) return position;
  std::uint16_t full = 0;
  for (const std::uint16_t index : place(position).namesakes->places) {
    const standards::Qualifier& qualifier = place(index).qualifier;
    if ((qualifier.codes == nullptr && full != 0) || !matches(qualifier, segment)) continue;
    if (has_room(index)) return index;
    full = index;
  }
  return full;
}

bool StructureChecker::has_room(std::uint16_t to) const {
  const Place& wanted = place(to);
  if (wanted.first > at_) return true;
  if (wanted.namesakes == nullptr) return counts_[wanted.depth] < wanted.limit.room;
  return counts_[wanted.depth] < wanted.namesakes->limit.room && namesake_counts_[to] < wanted.limit.room;
}

/// Whether this place is required and has not been taken. Its position is open or ahead.
bool StructureChecker::lacks(std::uint16_t namesake) const {
  const Place& wanted = place(namesake);
  if (!wanted.required || wanted.is_sublevel()) return false;
  return wanted.first > at_ || (wanted.namesakes != nullptr && namesake_counts_[namesake] == 0);
}

/// Whether something would be missing if reading went past this position, which is open or ahead.
bool StructureChecker::is_owed(std::uint16_t position) const {
  const Place& first = place(position);
  if (!first.due || position <= excused_[first.depth] || (is_guessing() && first.depth > guess_depth_))
    return false;
  return position > at_ ||
         (first.namesakes != nullptr &&
          std::ranges::any_of(first.namesakes->places, [&](auto index) { return lacks(index); }));
}

/// Whether moving to the position `to`, or to the end if that is zero, closes one that lacks a namesake.
bool StructureChecker::leaves_owed(std::uint16_t to) const {
  for (std::uint16_t open = at_; open != 0 && place(open).depth >= place(to).depth;
       open = place(open).parent) {
    const Place& left = place(open);
    if (left.namesakes != nullptr && left.first != to && is_owed(left.first)) return true;
  }
  return false;
}

StructureChecker::Step StructureChecker::enter(const Segment& segment, std::uint16_t to, bool again) {
  const Place& entered = place(to);
  if (entered.depth <= guess_depth_) guess_depth_ = 0;
  excused_[entered.depth + 1] = 0;
  if (entered.namesakes != nullptr) {
    if (!again) {
      for (const std::uint16_t index : entered.namesakes->places) namesake_counts_[index] = 0;
    }
    ++namesake_counts_[to];
  }
  const Step step = move_to(to, again);
  findings_.set_loop(entered.loop_id);
  if (!is_guessing()) check_use(segment, to);
  return step;
}

/// A limit is reported once, as it is passed.
void StructureChecker::check_use(const Segment& segment, std::uint16_t to) {
  const Place& entered = place(to);
  const std::uint32_t all = counts_[entered.depth] - 1;
  const std::uint32_t own = entered.namesakes != nullptr ? namesake_counts_[to] - 1 : all;
  if (!entered.used) {
    findings_.add(Rule::segment_forbidden, spot_in(segment),
                  fmt::format("the guide does not allow {} here", describe(entered)));
  } else if (own == entered.limit.allowed ||
             (entered.namesakes != nullptr && all == entered.namesakes->limit.allowed)) {
    const std::uint32_t limit = own == entered.limit.allowed ? own : all;
    findings_.add(entered.loop ? Rule::loop_repeat : Rule::segment_repeat, spot_in(segment),
                  fmt::format("{} may occur only {} here", describe(entered),
                              limit == 1 ? "once" : fmt::format("{} times", limit)));
  }
}

}  // namespace waybill::edi
