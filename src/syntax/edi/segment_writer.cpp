#include "syntax/edi/segment_writer.hpp"

#include <utility>

namespace waybill::edi {

SegmentWriter& SegmentWriter::begin(std::string_view tag) {
  out_ += tag;
  return *this;
}

SegmentWriter& SegmentWriter::element(std::string_view value) {
  ++elements_due_;
  components_due_ = 0;
  write(value);
  return *this;
}

SegmentWriter& SegmentWriter::component(std::string_view value) {
  ++components_due_;
  write(value);
  return *this;
}

void SegmentWriter::end() {
  out_ += delimiters_.terminator;
  elements_due_ = components_due_ = 0;
  ++count_;
}

bool SegmentWriter::can_echo(std::string_view value) const {
  return std::ranges::all_of(value, [&](char byte) {
    return is_printable(byte) && (delimiters_.release || !delimiters_.includes(byte));
  });
}

std::string SegmentWriter::echo(std::string_view value, std::size_t length_min,
                                std::size_t length_max) const {
  std::string text;
  for (const char& byte : value) {
    if (text.size() < length_max && !is_continuation(byte)) text += can_echo({&byte, 1}) ? byte : '?';
  }
  text.resize(std::max(text.size(), length_min), text.empty() ? '?' : ' ');
  return text;
}

void SegmentWriter::write(std::string_view value) {
  if (value.empty()) return;
  out_.append(std::exchange(elements_due_, 0), delimiters_.element);
  out_.append(std::exchange(components_due_, 0), delimiters_.component.value_or(':'));
  for (const char byte : value) {
    if (delimiters_.release && delimiters_.includes(byte)) out_ += *delimiters_.release;
    out_ += byte;
  }
}

}  // namespace waybill::edi
