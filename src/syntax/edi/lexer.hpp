#pragma once

#include <array>
#include <cstdint>
#include <string>

#include "syntax/edi/charset.hpp"
#include "syntax/edi/delimiters.hpp"
#include "syntax/edi/segment.hpp"
#include "syntax/edi/window.hpp"
#include "syntax/edi/wrapping.hpp"

namespace waybill::edi {

inline constexpr std::size_t segment_max_bytes = std::size_t{1} << 20;
inline constexpr std::size_t binary_max_bytes = std::size_t{32} << 20;

/// Splits an interchange into segments. One of printable ASCII is found by vector compares and viewed where
/// it lies; any other is copied a byte at a time. Counted binary data comes out as base64.
class Lexer {
 public:
  explicit Lexer(Window window) : window_{std::move(window)} {}
  Lexer(const Lexer&) = delete;
  Lexer& operator=(const Lexer&) = delete;

  /// Starts an interchange at the next byte.
  void begin(const Delimiters& delimiters, Charset charset);
  /// Marks the next segment that holds a lower-case letter, and no more.
  void watch_for_lower_case() {
    plain_max_ = fill_block('a' - 1);
    upper_case_only_ = true;
  }
  /// Marks one more, if this interchange was ever watched.
  void watch_again() {
    if (upper_case_only_) watch_for_lower_case();
  }

  /// Valid until the next call. Null at the end of the payload, and at a segment that is too long.
  /// If the payload ends in a segment, that one is `unterminated`.
  Segment* next();
  /// Makes the segment just read the next one again.
  void put_back() {
    pending_bytes_ = 0;
    wrapping_ = wrapping_at_segment_;
  }
  [[nodiscard]] bool segment_too_long() const { return too_long_; }

  // These four start from the end of the last segment read, which is then no longer valid.
  std::string_view peek(std::size_t size_bytes);
  void skip(std::size_t size_bytes);  // No more than peek() gave.
  /// Line breaks made by wrapping do not count. False if the payload ends first.
  bool skip_data(std::uint64_t size_bytes);
  std::uint64_t offset_bytes();

  [[nodiscard]] const Delimiters& delimiters() const { return delimiters_; }
  [[nodiscard]] std::size_t wrapped_width() const { return wrapping_.width(); }
  [[nodiscard]] const Charset& charset() const { return charset_; }
  [[nodiscard]] const std::optional<Error>& failure() const { return window_.failure(); }

 private:
  enum class Use : std::uint8_t { data, blank, element, component, repetition, release, terminator };
  static constexpr std::size_t scanned_max_bytes = 1024;

  [[nodiscard]] Use use(char byte) const { return uses_[static_cast<unsigned char>(byte)]; }
  [[nodiscard]] bool is_layout(char byte) const;
  void settle() { window_.consume(std::exchange(pending_bytes_, 0)); }

  bool scan();
  bool skip_layout();
  Segment* copy();
  std::optional<Break> copy_field();
  void copy_data();
  bool ends_segment();
  bool copy_binary();

  Window window_;
  Delimiters delimiters_;
  Charset charset_;
  Wrapping wrapping_;
  Wrapping wrapping_at_segment_;
  std::size_t pending_bytes_ = 0;  // The size of the segment last read, which is still in the window.
  bool too_long_ = false;
  bool upper_case_only_ = false;

  Segment scanned_;
  bool scannable_ = false;
  std::array<Block, 3> separators_{};
  std::array<Block, 2> terminators_{};
  Block release_{};
  Block plain_max_{};
  std::array<std::uint32_t, scanned_max_bytes + padding_bytes> ends_;

  Segment copy_;
  std::array<Use, 256> uses_{};
  SegmentBuffer copied_;
  std::string field_;
  std::uint8_t quirks_ = 0;
};

}  // namespace waybill::edi
