#include "syntax/edi/segment.hpp"

#include "syntax/edi/block.hpp"
#include "syntax/edi/text.hpp"

namespace waybill::edi {
namespace {

constexpr std::uint32_t header_fields_max = 40;
constexpr std::size_t header_value_max_bytes = 140;

}  // namespace

SegmentBuffer::SegmentBuffer(const Segment& header) {
  add(header.name());
  const std::uint32_t count = std::min(header.field_count, header_fields_max);
  for (std::uint32_t index = 1; index < count; ++index) {
    add(header.field(index).substr(0, header_value_max_bytes), header.after(index));
  }
  finish(header.offset_bytes);
}

void SegmentBuffer::clear() {
  text_.clear();
  ends_.clear();
  printable_ = true;
}

void SegmentBuffer::add(std::string_view value, Break after) {
  printable_ = printable_ && std::ranges::all_of(value, is_printable);
  text_ += value;
  ends_.push_back(static_cast<std::uint32_t>(text_.size()));
  text_ += static_cast<char>(after);
}

void SegmentBuffer::finish(std::uint64_t offset_bytes) {
  text_.back() = static_cast<char>(Break::element);
  text_.append(padding_bytes, '\0');
  offset_bytes_ = offset_bytes;
}

Segment SegmentBuffer::view() const {
  Segment segment{.text = text_.data(),
                  .ends = ends_.data(),
                  .field_count = static_cast<std::uint32_t>(ends_.size()),
                  .component_byte = static_cast<int>(Break::component),
                  .repetition_byte = static_cast<int>(Break::repetition),
                  .quirks = static_cast<std::uint8_t>(printable_ ? 0 : unprintable),
                  .offset_bytes = offset_bytes_};
  segment.set_tag();
  return segment;
}

}  // namespace waybill::edi
