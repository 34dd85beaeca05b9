#include "faults.hpp"

#include <algorithm>
#include <array>
#include <functional>

namespace waybill::standards {
namespace {

constexpr std::uint32_t repeats_max = 1000;

bool drop_segment(Sample& sample) {
  const auto found = std::ranges::find_if(sample.segments, [&](const SampleSegment& segment) {
    return sample.place_of(segment).required && !sample.place_of(segment).loop;
  });
  if (found == sample.segments.end()) return false;
  sample.segments.erase(found);
  return true;
}

bool add_unknown_segment(Sample& sample) {
  sample.segments.insert(sample.segments.begin() + 1, {.tag = "ZZZ", .elements = {{"1"}}});
  return true;
}

bool swap_segments(Sample& sample) {
  const auto first = std::ranges::adjacent_find(sample.segments, [&](const auto& early, const auto& late) {
    const Place& one = sample.place_of(early);
    const Place& other = sample.place_of(late);
    return !one.loop && !other.loop && one.parent == other.parent &&
           sample.place_after(late.place, one.tag) == 0;
  });
  if (first == sample.segments.end()) return false;
  std::iter_swap(first, first + 1);
  return true;
}

/// Sends a segment, or a loop with all that it holds, once more than it may be.
bool repeat(Sample& sample, bool loop) {
  std::vector<SampleSegment>& segments = sample.segments;
  for (auto first = segments.begin(); first != segments.end(); ++first) {
    const Place& place = sample.place_of(*first);
    if (place.loop != loop || place.namesakes != nullptr || place.limit.allowed > repeats_max) continue;
    const auto end =
        std::find_if(first, segments.end(), [&](const auto& one) { return one.place >= place.end; });
    const auto takes_it = [&](std::uint16_t to) {
      return to != first->place && sample.type().places()[to].tag == place.tag;
    };
    if (std::ranges::any_of(sample.type().places_after((end - 1)->place), takes_it)) continue;
    std::vector<SampleSegment> copies;
    for (std::uint32_t count = 0; count < place.limit.allowed; ++count)
      copies.insert(copies.end(), first, end);
    segments.insert(end, copies.begin(), copies.end());
    return true;
  }
  return false;
}

/// A simple element or component that is present.
struct Field {
  const Element& element;
  const Parts& parts;  // It and its siblings.
  PositionSet own;
  PositionSet present;
  std::string& value;

  [[nodiscard]] bool is_free_text() const {
    return element.type == ValueType::text && element.codes == nullptr && element.format_position == 0;
  }
  [[nodiscard]] auto notes_broken_without_it() const {
    return std::ranges::count_if(parts.rules,
                                 [&](const SyntaxRule& rule) { return breaks(rule, present & ~own); });
  }
  /// For a planter to end with.
  [[nodiscard]] bool becomes(std::string spoilt) const {
    value = std::move(spoilt);
    return true;
  }
};

using Spoil = bool (*)(const Field&);

bool spoil_one_of(const Parts& parts, const std::vector<std::string*>& values, const std::string* spared,
                  Spoil spoil) {
  PositionSet present = 0;
  for (std::size_t at = 0; at < values.size(); ++at) present |= values[at]->empty() ? 0 : bit(at + 1);
  for (std::size_t at = 0; at < values.size(); ++at) {
    const Element& element = parts.elements[at];
    if (values[at]->empty() || values[at] == spared || element.type == ValueType::composite) continue;
    if (spoil({element, parts, bit(at + 1), present, *values[at]})) return true;
  }
  return false;
}

/// Spoils the first field that `spoil` finds fit. A qualifier is spared, because it chooses the place.
template <Spoil spoil>
bool in_a_field(Sample& sample) {
  for (SampleSegment& segment : sample.segments) {
    const Place& place = sample.place_of(segment);
    const std::string* const spared =
        place.qualifier.codes != nullptr ? &segment.at(place.qualifier.position) : nullptr;
    std::vector<std::string*> elements;
    for (std::size_t at = 0; at < segment.elements.size(); ++at) {
      std::vector<std::string*> components;
      for (std::string& component : segment.elements[at]) components.push_back(&component);
      elements.push_back(components.front());
      const Parts& parts = place.segment->elements[at].components;
      if (!parts.elements.empty() && spoil_one_of(parts, components, spared, spoil)) return true;
    }
    if (spoil_one_of(*place.segment, elements, spared, spoil)) return true;
  }
  return false;
}

bool drop_required(const Field& field) {
  return (field.parts.required & field.own) != 0 && field.present != field.own &&
         field.notes_broken_without_it() == 0 && field.becomes("");
}

bool drop_conditional(const Field& field) {
  const auto lacks_only_it = [&](const SyntaxRule& rule) {
    return rule.kind == SyntaxRule::Kind::all && breaks(rule, field.present & ~field.own);
  };
  return (field.parts.required & field.own) == 0 && field.notes_broken_without_it() == 1 &&
         std::ranges::any_of(field.parts.rules, lacks_only_it) && field.becomes("");
}

bool lengthen(const Field& field) {
  return field.is_free_text() && field.becomes(std::string(field.element.length_max + 1, 'A'));
}

bool shorten(const Field& field) {
  const bool fit = field.is_free_text() || field.element.type == ValueType::numeric;
  return fit && field.element.length_min > 1 && field.becomes(field.value.substr(1));
}

bool spoil_number(const Field& field) {
  const ValueType type = field.element.type;
  return (type == ValueType::integer || type == ValueType::real || type == ValueType::numeric) &&
         field.becomes(field.value.substr(1) + "O");
}

bool spoil_date(const Field& field) { return field.value == "20260302" && field.becomes("20260230"); }

bool spoil_code(const Field& field) {
  const std::string code(field.value.size(), 'Q');
  return field.element.codes != nullptr && std::ranges::count(field.element.codes->listed(), code) == 0 &&
         field.becomes(code);
}

bool add_element(Sample& sample) {
  sample.segments.front().elements.push_back({"A"});
  return true;
}

bool miscount(Sample& sample) {
  sample.miscount = 1;
  return true;
}

constexpr auto all = std::to_array<Fault>({
    {"MissingSegment", drop_segment, "segment-missing", "AK3 3, AK5 5", "13"},
    {"UnknownSegment", add_unknown_segment, "segment-unknown", "AK3 1, AK5 5", "15"},
    {"SegmentOutOfOrder", swap_segments, "segment-order", "AK3 7, AK5 5", "15"},
    {"SegmentOverItsRepeat", [](Sample& sample) { return repeat(sample, false); }, "segment-repeat",
     "AK3 5, AK5 5", "35"},
    {"LoopOverItsRepeat", [](Sample& sample) { return repeat(sample, true); }, "loop-repeat", "AK3 4, AK5 5",
     "36"},
    {"MissingElement", in_a_field<drop_required>, "element-missing", "AK3 8, AK4 1, AK5 5", "13"},
    {"BrokenSyntaxNote", in_a_field<drop_conditional>, "element-conditional", "AK3 8, AK4 2, AK5 5", "13"},
    {"SurplusElement", add_element, "element-surplus", "AK3 8, AK4 3, AK5 5", "16"},
    {"TooShort", in_a_field<shorten>, "element-short", "AK3 8, AK4 4, AK5 5", "40"},
    {"TooLong", in_a_field<lengthen>, "element-long", "AK3 8, AK4 5, AK5 5", "39"},
    {"BadNumber", in_a_field<spoil_number>, "element-type", "AK3 8, AK4 6, AK5 5", "37"},
    {"BadCode", in_a_field<spoil_code>, "element-code", "AK3 8, AK4 7, AK5 5", "12"},
    {"BadDate", in_a_field<spoil_date>, "element-date", "AK3 8, AK4 8, AK5 5", "12"},
    {"WrongTrailerCount", miscount, "trailer-count", "AK5 4", "29"},
});

}  // namespace

std::span<const Fault> faults() { return all; }

}  // namespace waybill::standards
