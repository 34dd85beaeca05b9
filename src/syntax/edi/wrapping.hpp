#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "syntax/edi/delimiters.hpp"

namespace waybill::edi {

/// Tells the line breaks of a file wrapped at a fixed width from those that are part of a value.
class Wrapping {
 public:
  /// How much of an interchange detect() wants to see.
  static constexpr std::size_t sample_bytes = 8 * 1024;

  /// Judges by the start of an interchange. One too short to show a width keeps that of the one before.
  void detect(std::string_view sample, const Delimiters& delimiters);

  /// Zero if the interchange is not wrapped.
  [[nodiscard]] std::size_t width() const { return width_; }

  /// Takes each byte in turn. True for a line break that the wrapping made.
  bool drops(char byte) { return width_ != 0 && advance(byte); }

 private:
  bool advance(char byte);

  std::size_t width_ = 0;
  // Some programs count bytes and some count characters.
  std::size_t column_bytes_ = 0;
  std::size_t column_characters_ = 0;
  bool dropped_return_ = false;
};

/// The start of an interchange without its line breaks, from which delimiters are read.
class Head {
 public:
  static constexpr std::size_t sample_bytes = 1024;

  explicit Head(std::string_view sample);

  [[nodiscard]] std::string_view text() const { return text_; }
  /// How many bytes of the sample hold the first `size` bytes of text(), which is at least 1.
  [[nodiscard]] std::size_t sample_size(std::size_t size) const { return sources_[size - 1] + 1; }
  [[nodiscard]] bool has_line_break_after(std::size_t size) const {
    return sources_[size] != sample_size(size);
  }

 private:
  std::string text_;
  std::vector<std::size_t> sources_;  // Of each byte of the text, and then of its end.
};

}  // namespace waybill::edi
