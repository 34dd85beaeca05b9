// Turns a partner's bytes into UTF-8. A byte that is no character comes out as 0xFF, which UTF-8 never
// holds, so that the check of the value that it stands in reports it.
#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <string_view>

#include "base/byte_source.hpp"
#include "base/result.hpp"

namespace waybill::edi {

/// One iconv descriptor.
class Converter {
 public:
  static Result<Converter> open(const std::string& charset);

  /// Takes from `bytes` what fits in `out`, and gives the text. Unless `last`, it leaves half a character.
  std::string_view convert(std::string_view& bytes, std::span<char> out, bool last);

  /// Whether each character is one byte, and ASCII is itself. Delimiters can then be found before converting.
  [[nodiscard]] bool extends_ascii();

 private:
  struct Close {
    void operator()(void* descriptor) const;
  };
  explicit Converter(void* descriptor) : descriptor_{descriptor} {}

  std::unique_ptr<void, Close> descriptor_;
};

/// The character set of an interchange's values.
class Charset {
 public:
  /// `name` is "UTF-8" or a set that extends ASCII. `claim` ends the sentence "the bytes are not ...".
  Charset(std::string name, std::string claim) : name_{std::move(name)}, claim_{std::move(claim)} {}
  Charset() : Charset{"UTF-8", "UTF-8, which is assumed"} {}

  [[nodiscard]] const std::string& claim() const { return claim_; }
  /// The value as UTF-8, valid until the next call.
  std::string_view decode(std::string_view value);
  /// What is wrong with a decoded value that is not text, and the cure.
  [[nodiscard]] std::string explain(std::string_view decoded) const;

 private:
  std::string name_;
  std::string claim_;
  std::shared_ptr<Result<Converter>> converter_;  // Opened at the first byte that is not ASCII.
  std::string text_;
};

/// A whole payload as UTF-8, for character sets whose delimiters cannot be found otherwise: EBCDIC, UTF-16.
class Transcoder final : public ByteSource {
 public:
  Transcoder(ByteSource& source, Converter ahead, Converter behind)
      : source_{source}, ahead_{std::move(ahead)}, behind_{std::move(behind)} {}

  Result<std::string_view> next() override;
  void rewind() override { panic("a transcoder reads once"); }

  /// Where the source had what came out at `offset_bytes`, which never goes back between calls.
  /// The source's bytes are kept from that place on.
  std::uint64_t source_offset_bytes(std::uint64_t offset_bytes);

 private:
  ByteSource& source_;
  Converter ahead_;
  Converter behind_;  // Follows the reader, to count the bytes that its text took.
  std::string_view unread_;
  bool ended_ = false;
  std::string kept_;
  std::uint64_t kept_offset_bytes_ = 0;
  std::size_t ahead_at_ = 0;
  std::size_t behind_at_ = 0;
  std::uint64_t behind_offset_bytes_ = 0;
  std::string text_ = std::string(std::size_t{64} * 1024, '\0');
};

}  // namespace waybill::edi
