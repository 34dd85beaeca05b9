// Where a segment goes that does not take the nearest place, and what is said of it.
#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "syntax/edi/absence.hpp"
#include "syntax/edi/structure_checker.hpp"
#include "syntax/edi/text.hpp"

namespace waybill::edi {
namespace {

using standards::Place;
using Step = StructureChecker::Step;
using Move = StructureChecker::Move;

/// For how many segments a second reading stays open.
constexpr std::uint32_t doubt_reach = 8;

Step unplaced_if(bool waived) { return {nullptr, waived ? Move::unplaced : Move::refused}; }

/// A loop with namesakes is named, since one of the others may be open.
std::string explain_unbegun(const Place& loop) {
  const std::string_view tag = loop.segment->key.name();
  if (loop.qualifier.codes == nullptr)
    return fmt::format("it belongs in a loop, but no {} has begun one", tag);
  return fmt::format("it belongs in a loop that {} with {} begins, but none has", tag,
                     excerpt(qualifier_text(loop)));
}

}  // namespace

Step StructureChecker::recover(const Segment& segment) {
  if (type_->use(segment.tag).column == 0) return report_foreign(segment);
  const Choices choices = survey(segment);
  if (choices.fitting != 0) return enter(segment, choices.fitting);
  const bool in_guessed_loop = is_guessing() && (place(at_).loop || place(at_).depth > guess_depth_);
  if (in_guessed_loop && choices.beyond_required == 0 && choices.used_up == 0 &&
      place(choices.other_qualifier).depth != guess_depth_) {
    return unplaced_if(true);
  }
  if (const std::uint16_t to = take_second_reading(segment)) return enter(segment, to);
  if (choices.used_up != 0) return enter(segment, choices.used_up);

  const auto [late, nested] = find_elsewhere(segment);
  if (choices.beyond_required != 0) return pass_required(segment, choices.beyond_required);
  if (choices.other_qualifier != 0 && (late == 0 || place(late).qualifier.codes == nullptr)) {
    return guess(segment, choices.other_qualifier);
  }
  if (late != 0) return report_late(segment, late);
  const std::uint16_t member = find_in_headless_loop(segment);
  if (member != 0 && !findings_.waives(Rule::segment_unexpected, spot_in(segment)))
    return enter_headless_loop(segment, member);
  return report_unexpected(segment, nested);
}

/// The segment's place in a required loop that should begin here, if only that loop's first segment is
/// lacking.
std::uint16_t StructureChecker::find_in_headless_loop(const Segment& segment) const {
  for (const std::uint16_t position : type_->places_after(at_)) {
    const bool owed = is_owed(position);
    for (std::uint16_t index = position; index < place(position).next; index = place(index).end) {
      const Place& loop = place(index);
      if (!(loop.is_sublevel() ? loop.required && index > at_ : owed && lacks(index))) continue;
      const std::uint16_t member = type_->next_place(index, type_->use(segment.tag));
      if (member == 0 || place(member).parent != index) continue;
      if (const std::uint16_t to = choose(member, segment)) return to;
    }
    if (owed) break;
  }
  return 0;
}

/// Either the first segment of the loop around `to` is missing, or this segment is early.
Step StructureChecker::enter_headless_loop(const Segment& segment, std::uint16_t to) {
  doubt_ = {segment.position, at_, to, segment.offset_bytes};
  const Place& loop = *enter(segment, place(to).parent).place;
  findings_.add(Rule::segment_missing, {segment.offset_bytes, segment.position, loop.segment->key.name()},
                fmt::format("it must begin {} before {}, but is missing", describe(loop), segment.name()),
                Weight::binding);
  return enter(segment, to);
}

/// `nested` is the segment's place in a loop that has not begun, or zero.
Step StructureChecker::report_unexpected(const Segment& segment, std::uint16_t nested) {
  const bool waived = findings_.add(Rule::segment_unexpected, spot_in(segment),
                                    nested == 0 ? "no place here or ahead takes it with this qualifier"
                                                : explain_unbegun(place(place(nested).parent)));
  if (!waived && nested != 0) doubt_ = {segment.position, nested};
  return unplaced_if(waived);
}

StructureChecker::Choices StructureChecker::survey(const Segment& segment) const {
  Choices choices;
  bool passed_required = false;
  for (const std::uint16_t position : type_->places_after(at_)) {
    if (place(position).tag == segment.tag) {
      const std::uint16_t to = choose(position, segment);
      std::uint16_t& nearest = to == 0           ? choices.other_qualifier
                               : !has_room(to)   ? choices.used_up
                               : passed_required ? choices.beyond_required
                                                 : choices.fitting;
      if (nearest == 0 && (to != 0 || !passed_required)) nearest = to != 0 ? to : position;
      if (choices.fitting != 0) break;
    }
    passed_required = passed_required || is_owed(position);
  }
  return choices;
}

/// The segment's places that reading has passed in an open loop, and in a loop that has not begun.
std::pair<std::uint16_t, std::uint16_t> StructureChecker::find_elsewhere(const Segment& segment) const {
  std::uint16_t late = 0;
  std::uint16_t nested = 0;
  for (std::uint16_t index = 1; index < place(0).end; ++index) {
    const Place& other = place(index);
    if (other.tag != segment.tag || !matches(other.qualifier, segment)) continue;
    if (index <= at_ && at_ < place(other.parent).end) {
      if (place(late).first != other.first) late = index;
    } else if (nested <= at_ && other.parent != 0) {
      nested = index;
    }
  }
  return {late, nested};
}

Step StructureChecker::report_foreign(const Segment& segment) {
  const bool readable = is_tag(segment.name());
  if (readable && segment.after(0) != Break::element) return report_indexed(segment);
  const bool known = type_->release_has(segment.tag);
  return unplaced_if(
      findings_.add(known ? Rule::segment_not_in_type : Rule::segment_unknown, spot_in(segment),
                    known ? "this segment is not part of this type" : "there is no such segment",
                    readable ? Weight::usual : Weight::binding));
}

/// A tag such as `LIN:1`. The segment still takes its place, so that those after it have theirs.
Step StructureChecker::report_indexed(const Segment& segment) {
  findings_.add(Rule::segment_unknown, spot_in(segment),
                "the element separator must follow the tag; nesting and repetition indices are not supported",
                Weight::binding);
  const std::uint16_t to = type_->next_place(at_, type_->use(to_tag(segment.name())));
  if (to != 0 && place(to).namesakes == nullptr && has_room(to)) enter(segment, to);
  return {};
}

/// The segment's place if the last fault is read the other way, and reading then goes on that way. Else zero.
std::uint16_t StructureChecker::take_second_reading(const Segment& segment) {
  if (doubt_.segment == 0 || segment.position - doubt_.segment > (doubt_.jumped_to != 0 ? 1 : doubt_reach))
    return 0;
  const std::uint16_t first_reading = std::exchange(at_, doubt_.place);
  const std::uint16_t position = type_->next_place(at_, type_->use(segment.tag));
  const std::uint16_t to = position != 0 ? choose(position, segment) : 0;
  if (to == 0) {
    at_ = first_reading;
    return 0;
  }
  if (doubt_.jumped_to != 0) {
    findings_.retract(Rule::segment_missing, doubt_.segment);
    findings_.add(Rule::segment_order,
                  {doubt_.offset_bytes, doubt_.segment, place(doubt_.jumped_to).segment->key.name()},
                  fmt::format("it belongs later than the {} after it", segment.name()), Weight::binding);
  } else {
    // Nothing is known of the namesakes that came before this reading's place.
    std::ranges::fill(namesake_counts_, 0);
    for (std::uint16_t open = at_; open != 0; open = place(open).parent)
      excused_[place(open).depth] = place(open).first;
    plain_ = false;
  }
  doubt_ = {segment.position, first_reading};
  counts_.fill(1);
  return to;
}

/// Either what is required before `to` is missing, or the segment is early.
Step StructureChecker::pass_required(const Segment& segment, std::uint16_t to) {
  const std::size_t errors_before = findings_.error_count();
  report_missing(segment, place(to).first);
  if (findings_.error_count() == errors_before) return enter(segment, to);
  if (!place(to).loop && !place(to).required && findings_.waives(Rule::segment_order, spot_in(segment))) {
    findings_.retract(Rule::segment_missing, segment.position);
    findings_.add(Rule::segment_order, spot_in(segment), "it belongs later");
    return set_aside(segment, to);
  }
  doubt_ = {segment.position, at_, to, segment.offset_bytes};
  return enter(segment, to);
}

/// No namesake at the position has the segment's qualifier. It is read as the one most likely meant.
Step StructureChecker::guess(const Segment& segment, std::uint16_t position) {
  const std::vector<std::uint16_t>& namesakes = place(position).namesakes->places;
  std::vector<std::string_view> codes;
  for (const std::uint16_t index : namesakes) {
    if (place(index).used)
      std::ranges::copy(place(index).qualifier.codes->listed(), std::back_inserter(codes));
  }
  const auto lacking = std::ranges::find_if(namesakes, [&](std::uint16_t index) { return lacks(index); });
  const Place& likely = place(lacking != namesakes.end() ? *lacking : position);
  const bool again = position <= at_;
  if (!again) {
    for (const std::uint16_t index : namesakes) namesake_counts_[index] = 0;
  }
  const Position where = likely.qualifier.position;
  const std::string_view code = given(segment.value(where.element, where.component));
  findings_.set_loop(likely.loop_id);
  const bool waived = findings_.add(code.empty() ? Rule::element_missing : Rule::element_code,
                                    spot_in(segment, where, &element_at(*likely.segment, where), code),
                                    fmt::format("{} is not among the qualifiers here: {}", quoted(code),
                                                excerpt(fmt::format("{}", fmt::join(codes, ", ")))));
  if (!waived) excused_[likely.depth] = position;
  guess_depth_ = likely.depth;
  return move_to(static_cast<std::uint16_t>(&likely - places_), again);
}

/// If what follows fits only after the segment's proper place, reading goes on from there.
Step StructureChecker::report_late(const Segment& segment, std::uint16_t late) {
  const Place& proper = place(late);
  if (!findings_.add(Rule::segment_order, spot_in(segment),
                     fmt::format("it belongs before {}", place(at_).segment->key.name()),
                     proper.hierarchical ? Weight::binding : Weight::usual)) {
    // If reading has already gone back from a deeper loop, that loop may yet go on.
    const bool gone_back =
        doubt_.jumped_to == 0 && doubt_.place > at_ && segment.position - doubt_.segment <= doubt_reach;
    doubt_ = {segment.position, gone_back ? doubt_.place : late};
    return {};
  }
  if (!proper.loop) return set_aside(segment, late);
  std::uint16_t reached = at_;
  while (place(reached).depth > proper.depth) reached = place(reached).parent;
  report_missing(segment, place(reached).first);
  excused_[proper.depth] = std::max(excused_[proper.depth], place(reached).first);
  plain_ = false;
  return {enter(segment, late, false).place, Move::back};
}

Step StructureChecker::set_aside(const Segment& segment, std::uint16_t to) {
  if (!place(to).used) {
    findings_.add(Rule::segment_forbidden, spot_in(segment),
                  fmt::format("the guide does not allow {} here", describe(place(to))));
  }
  return {&place(to), Move::aside};
}

/// Reports what is required between the current place and the position `before`, which is zero for the end.
void StructureChecker::report_missing(const Segment& segment, std::uint16_t before) {
  for (const std::uint16_t position : type_->places_after(at_)) {
    if (position == before) return;
    if (!is_owed(position)) continue;
    const auto report = [&](const Place& missing, std::string_view what) {
      findings_.set_loop(missing.loop_id);
      findings_.add(Rule::segment_missing,
                    {segment.offset_bytes, segment.position, missing.segment->key.name()},
                    fmt::format("{} is required before {}, but is missing", what, segment.name()));
    };
    bool named = false;
    for (std::uint16_t index = position; index < place(position).next; index = place(index).end) {
      if (!lacks(index)) continue;
      report(place(index), describe(place(index)));
      named = true;
    }
    if (!named) report(place(position), place(position).loop ? "this loop" : "this segment");
  }
}

}  // namespace waybill::edi
