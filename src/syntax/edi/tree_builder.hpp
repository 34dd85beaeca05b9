#pragma once

#include <array>
#include <utility>
#include <vector>

#include "document/value.hpp"
#include "syntax/edi/delimiters.hpp"
#include "syntax/edi/hierarchy.hpp"
#include "syntax/edi/segment.hpp"

namespace waybill::edi {

/// Gathers a transaction's segments into loops and arrays, in an arena.
class TreeBuilder {
 public:
  TreeBuilder(document::Arena& arena, const Hierarchy& hierarchy, const Delimiters& delimiters)
      : arena_{arena}, hierarchy_{hierarchy}, delimiters_{delimiters} {}

  void begin();
  /// `again` if it repeats that segment or loop. An HL has been added to the hierarchy before this.
  void add(const Segment& segment, const standards::Place& place, bool again);
  /// A segment out of order, whose loop is still open. It joins its own kind there.
  void add_aside(const Segment& segment, const standards::Place& place);
  /// A segment without a place goes to the open loop's `unplaced`. `definition` may be null.
  void add_unplaced(const Segment& segment, const standards::Segment* definition);
  /// Says that the loop just begun may have come before, with other members between.
  void mark_reopened() {
    if (!std::exchange(frames_[top_ - 1].untidy, true)) strays_[top_ - 1].clear();
  }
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
    bool untidy = false;            // It may have strays, or a key twice.
  };

  void close_member();
  void add_stray(std::size_t depth, document::Key key, document::Value value, bool array);
  void tidy();
  document::Value close_frame();
  document::Value nest(std::span<const document::Value> levels, const Frame& frame);

  document::Arena& arena_;
  const Hierarchy& hierarchy_;
  const Delimiters& delimiters_;
  std::array<std::vector<document::Member>, standards::loop_depth_max + 1> strays_;  // Of each frame.
  std::array<Frame, standards::loop_depth_max + 1> frames_;
  std::size_t top_ = 0;
  std::vector<document::Member> members_;
  std::vector<document::Value> items_;
};

}  // namespace waybill::edi
