#pragma once

#include <array>
#include <cstdint>

#include "syntax/edi/findings.hpp"
#include "syntax/edi/segment.hpp"

namespace waybill::edi {

/// Finds each segment's place in a type's structure, and checks order, repeats and what is required.
/// After a fault it takes the reading under which the fewest segments are wrong.
class StructureChecker {
 public:
  struct Step {
    const standards::Place* place = nullptr;  // Null if the segment has none.
    bool again = false;                       // It repeats that segment or loop.
  };

  explicit StructureChecker(Findings& findings) : findings_{findings} {}

  void begin(const standards::Type& type);

  [[gnu::always_inline]] Step advance(const Segment& segment, const standards::Type::Use& use) {
    const std::uint16_t to = type_->next_place(at_, use);
    if (to == 0 || !has_room(at_, to)) [[unlikely]]
      return recover(segment, use);
    return move_to(to);
  }

  void end(const Segment& trailer);

 private:
  /// A second reading of a recent fault, to fall back on if what follows does not fit the first.
  struct Doubt {
    std::uint32_t segment = 0;  // Zero if there is no doubt.
    std::uint16_t place = 0;
    std::uint16_t jumped_to = 0;  // Where that segment was put by passing over required ones, if it was.
    std::uint64_t offset_bytes = 0;
  };

  [[nodiscard]] const standards::Place& place(std::uint16_t index) const { return places_[index]; }
  [[nodiscard]] bool has_room(std::uint16_t from, std::uint16_t to) const {
    const std::uint32_t used = to > from ? 0 : counts_[place(to).depth];
    return used < place(to).repeat_max;
  }
  Step move_to(std::uint16_t to) {
    const bool again = to <= at_;
    std::uint32_t& count = counts_[place(to).depth];
    count = again ? count + 1 : 1;
    at_ = to;
    return {&place(to), again};
  }

  Step recover(const Segment& segment, const standards::Type::Use& use);
  bool take_second_reading(const Segment& segment, const standards::Type::Use& use);
  void report_missing(const Segment& segment, std::uint16_t before);
  void report_repeat(const Segment& segment, std::uint16_t to);
  void report_misplaced(const Segment& segment);

  Findings& findings_;
  const standards::Type* type_ = nullptr;
  const standards::Place* places_ = nullptr;
  std::uint16_t at_ = 0;
  std::array<std::uint32_t, standards::loop_depth_max + 1> counts_{};  // Of the current member at each depth.
  Doubt doubt_;
};

}  // namespace waybill::edi
