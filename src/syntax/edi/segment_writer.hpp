#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "syntax/edi/delimiters.hpp"

namespace waybill::edi {

/// Appends segments to a string. It leaves out separators that nothing follows, and releases delimiters.
/// Where there is no release character, a value must hold no delimiter: see echo().
class SegmentWriter {
 public:
  SegmentWriter(std::string& out, Delimiters delimiters) : out_{out}, delimiters_{std::move(delimiters)} {}

  SegmentWriter& begin(std::string_view tag);
  SegmentWriter& element(std::string_view value);
  SegmentWriter& element(std::uint64_t number) { return element(std::to_string(number)); }
  SegmentWriter& component(std::string_view value);
  void end();

  /// How many segments have been written.
  [[nodiscard]] std::uint64_t count() const { return count_; }

  /// Whether a partner's value can be written just as it is.
  [[nodiscard]] bool can_echo(std::string_view value) const;
  /// A partner's value made fit to write: cut or filled to a length, with `?` for what cannot be written.
  [[nodiscard]] std::string echo(std::string_view value, std::size_t length_min,
                                 std::size_t length_max) const;

 private:
  void write(std::string_view value);

  std::string& out_;
  Delimiters delimiters_;
  std::size_t elements_due_ = 0;
  std::size_t components_due_ = 0;
  std::uint64_t count_ = 0;
};

}  // namespace waybill::edi
