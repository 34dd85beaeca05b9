#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "base/byte_source.hpp"
#include "syntax/edi/block.hpp"
#include "syntax/edi/charset.hpp"

namespace waybill::edi {

/// The unread bytes of a payload, as one run with `padding_bytes` readable after it, however the source
/// splits them. The run is the source's own memory, but for a copy of what lies across two pieces.
class Window {
 public:
  explicit Window(ByteSource& source) : source_{&source} {}
  explicit Window(std::unique_ptr<Transcoder> transcoder)
      : source_{transcoder.get()}, transcoder_{std::move(transcoder)} {}

  /// Valid until extend() or peek().
  [[nodiscard]] std::string_view rest() const { return rest_; }
  void consume(std::size_t size_bytes) {
    rest_.remove_prefix(size_bytes);
    consumed_bytes_ += size_bytes;
  }

  /// Makes rest() longer. False at the end of the payload, or if the source failed.
  bool extend();
  /// The next `size_bytes`, or fewer if the payload ends first.
  std::string_view peek(std::size_t size_bytes);

  /// Where rest() starts in the payload's original bytes.
  [[nodiscard]] std::uint64_t offset_bytes() {
    return transcoder_ ? transcoder_->source_offset_bytes(consumed_bytes_) : consumed_bytes_;
  }
  [[nodiscard]] const std::optional<Error>& failure() const { return failure_; }

 private:
  bool view_in_place();
  void fetch();

  ByteSource* source_;
  std::unique_ptr<Transcoder> transcoder_;
  std::string_view rest_;
  std::uint64_t consumed_bytes_ = 0;
  std::string_view piece_;
  std::size_t taken_bytes_ = 0;  // Of the piece: rest() ends with them.
  std::string seam_;
  bool ended_ = false;
  std::optional<Error> failure_;
};

}  // namespace waybill::edi
