#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "standards/definition.hpp"

namespace waybill::edi {

using standards::Position;
using standards::Tag;
using standards::to_tag;

/// What follows a value. The end of the segment counts as `element`.
enum class Break : std::uint8_t { element, component, repetition };

/// What the lexer noticed in a segment. Without any, every value is printable ASCII.
enum Quirk : std::uint8_t {
  unprintable = 1,
  lower_case = 2,  // Only while the lexer watches for it.
  needless_release = 4,
  binary_length_wrong = 8,
  unterminated = 16,
};

/// Set in the tag of a segment whose first field is no tag. The low bytes are still its first three.
inline constexpr Tag malformed_tag = 1U << 24;

/// A view of one segment as fields: the tag, then every value between two delimiters, without release
/// characters and as UTF-8 if it can be. `padding_bytes` can be read after each.
struct Segment {
  const char* text = nullptr;
  const std::uint32_t* ends = nullptr;  // Of each field in `text`, where a byte tells what follows it.
  std::uint32_t field_count = 0;
  Tag tag = 0;
  int component_byte = -1;
  int repetition_byte = -1;
  std::uint8_t quirks = 0;
  std::uint32_t position = 0;  // In its transaction, whose header is 1. Zero outside one.
  std::uint64_t offset_bytes = 0;

  [[nodiscard]] std::string_view name() const { return {text, ends[0]}; }
  /// `index` is from 1.
  [[nodiscard]] std::string_view field(std::size_t index) const {
    const std::uint32_t start = ends[index - 1] + 1;
    return {text + start, ends[index] - start};
  }
  [[nodiscard]] Break after(std::size_t index) const {
    const int byte = static_cast<unsigned char>(text[ends[index]]);
    return byte == component_byte    ? Break::component
           : byte == repetition_byte ? Break::repetition
                                     : Break::element;
  }

  /// Of an element's first occurrence. Empty if it is absent.
  [[nodiscard]] std::string_view value(std::size_t element, std::size_t component = 1) const {
    std::size_t index = 1;
    for (; element > 1 && index < field_count; ++index) element -= after(index) == Break::element ? 1 : 0;
    for (; component > 1 && index < field_count; ++index, --component) {
      if (after(index) != Break::component) return {};
    }
    return index < field_count ? field(index) : std::string_view{};
  }

  /// Works out `tag` from the fields.
  void set_tag() {
    Tag word = 0;
    std::memcpy(&word, text, sizeof word);
    const std::uint32_t size = std::min(ends[0], 3U);
    tag = word & ((1U << (8 * size)) - 1);
    if (ends[0] > 3 || after(0) != Break::element) tag |= malformed_tag;
  }
};

/// Steps through a segment's fields, starting at its tag.
class Cursor {
 public:
  explicit Cursor(const Segment& segment) : Cursor{segment, segment.text} {}
  /// Over a copy of the segment's text.
  Cursor(const Segment& segment, const char* text)
      : text_{text},
        end_{segment.ends},
        last_{segment.ends + segment.field_count - 1},
        component_byte_{segment.component_byte},
        repetition_byte_{segment.repetition_byte} {}

  [[nodiscard]] bool at_last() const { return end_ == last_; }
  void advance() { ++end_; }
  /// Not for the tag.
  [[nodiscard]] std::string_view value() const { return {text_ + end_[-1] + 1, end_[0] - end_[-1] - 1}; }
  [[nodiscard]] bool before(Break next) const {
    const int byte = static_cast<unsigned char>(text_[*end_]);
    if (next == Break::element) return byte != component_byte_ && byte != repetition_byte_;
    return byte == (next == Break::component ? component_byte_ : repetition_byte_);
  }

 private:
  const char* text_;
  const std::uint32_t* end_;
  const std::uint32_t* last_;
  int component_byte_;
  int repetition_byte_;
};

/// A segment that owns its text.
class SegmentBuffer {
 public:
  SegmentBuffer() = default;
  /// Keeps a header. Its values are cut, and its fields dropped, past what any sound header has.
  explicit SegmentBuffer(const Segment& header);

  void clear();
  /// The first value is the tag.
  void add(std::string_view value, Break after = Break::element);
  /// Call it once, after the last add().
  void finish(std::uint64_t offset_bytes);

  /// Valid until this buffer changes or moves.
  [[nodiscard]] Segment view() const;
  [[nodiscard]] bool empty() const { return ends_.empty(); }
  [[nodiscard]] std::string_view value(std::size_t element, std::size_t component = 1) const {
    return empty() ? std::string_view{} : view().value(element, component);
  }

 private:
  std::string text_;
  std::vector<std::uint32_t> ends_;
  bool printable_ = true;
  std::uint64_t offset_bytes_ = 0;
};

}  // namespace waybill::edi
