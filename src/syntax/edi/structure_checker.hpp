#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "syntax/edi/findings.hpp"
#include "syntax/edi/segment.hpp"

namespace waybill::edi {

[[nodiscard]] inline bool matches(const standards::Qualifier& qualifier, const Segment& segment) {
  if (qualifier.codes == nullptr) return true;
  const std::string_view code = segment.value(qualifier.position.element, qualifier.position.component);
  return !code.empty() && qualifier.codes->contains(code);
}

/// Finds each segment's place in a type's structure, and checks order, repeats and what is required.
/// After a fault it takes the reading under which the fewest segments are wrong.
class StructureChecker {
 public:
  enum class Move : std::uint8_t {
    first,
    again,     // It repeats that position.
    back,      // Under a waiver, it begins a loop that reading had passed.
    aside,     // Under a waiver, it is out of order, and belongs to a loop that is still open.
    unplaced,  // It has no place, but that is waived or follows from a fault already reported.
    refused,
  };
  struct Step {
    const standards::Place* place = nullptr;  // Null if it is unplaced or refused.
    Move move = Move::refused;
  };

  explicit StructureChecker(Findings& findings) : findings_{findings} {}

  void begin(const standards::Type& type);

  [[gnu::always_inline]] Step advance(const Segment& segment, const standards::Type::Use& use) {
    const std::uint16_t to = type_->next_place(at_, use);
    if (!plain_ || to == 0 || (to <= at_ && counts_[place(to).depth] >= place(to).limit.allowed)) [[unlikely]]
      return advance_with_care(segment, to);
    return move_to(to, to <= at_);
  }

  /// Whether the place of the last segment was guessed, since no namesake has its qualifier or its loop's.
  [[nodiscard]] bool is_guessing() const { return guess_depth_ != 0; }

  void end(const Segment& trailer);

 private:
  /// A second reading of a recent fault, to fall back on if what follows does not fit the first.
  struct Doubt {
    std::uint32_t segment = 0;  // Zero if there is no doubt.
    std::uint16_t place = 0;
    std::uint16_t jumped_to = 0;  // Where that segment was put by passing over required ones, if it was.
    std::uint64_t offset_bytes = 0;
  };

  /// The nearest places of each kind that a segment could take. Zero where there is none.
  struct Choices {
    std::uint16_t fitting = 0;
    std::uint16_t used_up = 0;
    std::uint16_t beyond_required = 0;
    std::uint16_t other_qualifier = 0;
  };

  template <class Value>
  using ByDepth = std::array<Value, standards::loop_depth_max + 2>;

  [[nodiscard]] const standards::Place& place(std::uint16_t index) const { return places_[index]; }
  Step move_to(std::uint16_t to, bool again) {
    std::uint32_t& count = counts_[place(to).depth];
    count = again ? count + 1 : 1;
    at_ = to;
    return {&place(to), again ? Move::again : Move::first};
  }

  // In structure_checker.cpp.
  Step advance_with_care(const Segment& segment, std::uint16_t nearest);
  [[nodiscard]] std::uint16_t choose(std::uint16_t position, const Segment& segment) const;
  [[nodiscard]] bool has_room(std::uint16_t to) const;
  [[nodiscard]] bool lacks(std::uint16_t namesake) const;
  [[nodiscard]] bool is_owed(std::uint16_t position) const;
  [[nodiscard]] bool leaves_owed(std::uint16_t to) const;
  Step enter(const Segment& segment, std::uint16_t to, bool again);
  Step enter(const Segment& segment, std::uint16_t to) { return enter(segment, to, place(to).first <= at_); }
  void check_use(const Segment& segment, std::uint16_t to);

  // In structure_recovery.cpp.
  Step recover(const Segment& segment);
  [[nodiscard]] Choices survey(const Segment& segment) const;
  [[nodiscard]] std::pair<std::uint16_t, std::uint16_t> find_elsewhere(const Segment& segment) const;
  Step report_foreign(const Segment& segment);
  Step report_indexed(const Segment& segment);
  [[nodiscard]] std::uint16_t find_in_headless_loop(const Segment& segment) const;
  Step enter_headless_loop(const Segment& segment, std::uint16_t to);
  Step report_unexpected(const Segment& segment, std::uint16_t nested);
  std::uint16_t take_second_reading(const Segment& segment);
  Step pass_required(const Segment& segment, std::uint16_t to);
  Step guess(const Segment& segment, std::uint16_t position);
  Step report_late(const Segment& segment, std::uint16_t late);
  Step set_aside(const Segment& segment, std::uint16_t to);
  void report_missing(const Segment& segment, std::uint16_t before);

  Findings& findings_;
  const standards::Type* type_ = nullptr;
  const standards::Place* places_ = nullptr;
  std::uint16_t at_ = 0;
  bool plain_ = true;                           // The move table alone tells where a segment goes.
  std::uint8_t guess_depth_ = 0;                // Of the place that was guessed.
  ByDepth<std::uint32_t> counts_{};             // Of the current position at each depth.
  ByDepth<std::uint16_t> excused_{};            // Nothing is missing at a position up to this one.
  std::vector<std::uint32_t> namesake_counts_;  // By place, since its position was entered.
  Doubt doubt_;
};

}  // namespace waybill::edi
