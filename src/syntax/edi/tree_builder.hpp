#pragma once

#include <array>
#include <vector>

#include "document/value.hpp"
#include "syntax/edi/hierarchy.hpp"
#include "syntax/edi/segment.hpp"

namespace waybill::edi {

/// Gathers a transaction's segments into loops and arrays, in an arena.
class TreeBuilder {
 public:
  TreeBuilder(document::Arena& arena, const Hierarchy& hierarchy) : arena_{arena}, hierarchy_{hierarchy} {}

  void begin();
  /// `again` if it repeats that segment or loop. An HL has been added to the hierarchy before this.
  void add(const Segment& segment, const standards::Place& place, bool again);
  /// For a type without a definition, whose tree is `{"segments": [...]}`.
  void add_undefined(const Segment& segment);
  document::Value finish();

 private:
  /// The transaction, or one pass through a loop, with the member of it that is being gathered.
  struct Frame {
    std::size_t first_member = 0;
    const standards::Place* gathering = nullptr;
    std::size_t first_item = 0;
    std::uint32_t first_level = 0;  // In the hierarchy, if the member is an HL loop.
  };

  void close_member();
  document::Value close_frame();
  document::Value nest(std::span<const document::Value> levels, const Frame& frame);

  document::Arena& arena_;
  const Hierarchy& hierarchy_;
  std::array<Frame, standards::loop_depth_max + 1> frames_;
  std::size_t top_ = 0;
  std::vector<document::Member> members_;
  std::vector<document::Value> items_;
};

}  // namespace waybill::edi
