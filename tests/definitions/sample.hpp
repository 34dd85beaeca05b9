// A valid transaction, made from nothing but its type's compiled definition, and open to spoiling.
#pragma once

#include <string>
#include <vector>

#include "standards/definition.hpp"

namespace waybill::standards {

struct SampleSegment {
  std::uint16_t place = 0;
  std::string tag;
  std::vector<std::vector<std::string>> elements;  // A simple element is its own first component.

  [[nodiscard]] std::string& at(Position position);
};

[[nodiscard]] constexpr PositionSet bit(std::size_t position) { return PositionSet{1} << position; }

/// Whether a segment or composite with just these parts breaks the syntax note.
[[nodiscard]] bool breaks(const SyntaxRule& rule, PositionSet present);

/// One transaction in its envelope, whose SE01 is `count`.
[[nodiscard]] std::string x12_interchange(std::string_view release, std::string_view type,
                                          std::string_view group, std::string_view body, std::size_t count);

/// Every segment has each element that its syntax notes let it have. Numbers are zero, so that totals
/// balance.
class Sample {
 public:
  enum class Extent { required_places, all_places };

  /// `type_name` is that of a built-in type.
  Sample(const std::string& type_name, Extent extent);

  [[nodiscard]] const Type& type() const { return *type_; }
  [[nodiscard]] const Place& place_of(const SampleSegment& segment) const {
    return type_->places()[segment.place];
  }
  [[nodiscard]] bool is_x12() const { return type_name_.starts_with("x12/"); }
  /// The nearest position with this tag that could follow the place `from`, and has room. Zero if none.
  [[nodiscard]] std::uint16_t place_after(std::uint16_t from, Tag tag) const;
  [[nodiscard]] std::string interchange() const;

  std::vector<SampleSegment> segments;
  int miscount = 0;  // Added to the trailer's count of segments.

 private:
  void add_members(std::uint16_t loop, Extent extent);
  void add_segment(std::uint16_t at);
  [[nodiscard]] std::vector<std::vector<std::string>> values_for(const Parts& parts) const;
  void state_counts();

  std::string type_name_;
  const Type* type_;
};

}  // namespace waybill::standards
