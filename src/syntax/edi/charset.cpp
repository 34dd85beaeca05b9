#include "syntax/edi/charset.hpp"

#include <fmt/core.h>
#include <iconv.h>

#include <array>
#include <cerrno>
#include <functional>

#include "syntax/edi/text.hpp"

namespace waybill::edi {
namespace {

constexpr char no_character = '\xFF';
constexpr char undeclared_utf8 = '\xFE';  // No part of UTF-8 either.
constexpr std::size_t character_max_bytes = 4;

/// Whether this is UTF-8 for accented letters, signs or punctuation, which a one-byte set would garble to
/// "Ã©" or "Â£". Outside the Latin sets, the bytes of such a sign are two ordinary letters.
bool is_western_utf8(std::string_view value, Converter& declared) {
  const auto has = [&](std::string_view bytes) { return value.find(bytes) != std::string_view::npos; };
  if (!count_characters(value)) return false;
  std::string_view sign_lead = "\xC2";
  std::array<char, character_max_bytes> out{};
  if (has(sign_lead) && declared.convert(sign_lead, out, true) == "Â") return true;
  return has("\xC3") || has("\xE2\x80") || has("\xE2\x82\xAC");
}

}  // namespace

void Converter::Close::operator()(void* descriptor) const { ::iconv_close(descriptor); }

Result<Converter> Converter::open(const std::string& charset) {
  // After a slash iconv takes options, with which it would drop what it cannot convert.
  if (charset.find('/') == std::string::npos) {
    iconv_t descriptor = ::iconv_open("UTF-8", charset.c_str());
    if (reinterpret_cast<std::intptr_t>(descriptor) != -1) return Converter{descriptor};
  }
  return Error{ErrorKind::invalid, fmt::format("\"{}\" is not a known character set", charset)};
}

std::string_view Converter::convert(std::string_view& bytes, std::span<char> out, bool last) {
  char* from = const_cast<char*>(bytes.data());
  std::size_t left = bytes.size();
  char* to = out.data();
  std::size_t room = out.size();
  while (left > 0 && ::iconv(descriptor_.get(), &from, &left, &to, &room) == static_cast<std::size_t>(-1)) {
    if (errno == E2BIG || room == 0 || (errno == EINVAL && !last)) break;
    *to++ = no_character;
    --room;
    ++from;
    --left;
  }
  bytes = {from, left};
  return {out.data(), to};
}

bool Converter::extends_ascii() {
  for (int code = 0; code <= 0xFF; ++code) {
    const char byte = static_cast<char>(code);
    std::string_view bytes{&byte, 1};
    std::array<char, 16> out{};
    const std::string_view text = convert(bytes, out, false);
    if (text.empty() || (is_ascii(byte) && text != std::string_view{&byte, 1})) return false;
  }
  return true;
}

std::string_view Charset::decode(std::string_view value) {
  if (std::ranges::all_of(value, is_ascii) || name_ == "UTF-8") return value;
  if (!converter_) converter_ = std::make_shared<Result<Converter>>(Converter::open(name_));
  if (!*converter_ || is_western_utf8(value, **converter_)) {
    text_ = value;
    std::ranges::replace_if(text_, std::not_fn(is_ascii), *converter_ ? undeclared_utf8 : no_character);
    return text_;
  }
  text_.resize(value.size() * character_max_bytes);
  return (*converter_)->convert(value, text_, true);
}

std::string Charset::explain(std::string_view decoded) const {
  constexpr std::string_view setting = "with --charset, or with charset in the partner's file";
  if (name_ == "UTF-8" || decoded.find(undeclared_utf8) == std::string_view::npos) {
    return fmt::format("the bytes of \"{}\" are not {}; name the real character set {}", excerpt(decoded),
                       claim_, setting);
  }
  return fmt::format(
      "\"{}\" looks like UTF-8, not {}; have an EDIFACT sender declare UNOW or UNOY, or name UTF-8 {}",
      excerpt(decoded), claim_, setting);
}

Result<std::string_view> Transcoder::next() {
  kept_.erase(0, behind_at_);
  kept_offset_bytes_ += behind_at_;
  ahead_at_ -= std::exchange(behind_at_, 0);
  for (;;) {
    std::string_view bytes = std::string_view{kept_}.substr(ahead_at_);
    const std::string_view text = ahead_.convert(bytes, text_, ended_);
    ahead_at_ = kept_.size() - bytes.size();
    if (!text.empty() || ended_) return text;
    if (unread_.empty()) unread_ = TRY(source_.next());
    ended_ = unread_.empty();
    const std::string_view taken = unread_.substr(0, text_.size());
    kept_ += taken;
    unread_.remove_prefix(taken.size());
  }
}

std::uint64_t Transcoder::source_offset_bytes(std::uint64_t offset_bytes) {
  std::array<char, 256> out{};
  while (behind_offset_bytes_ < offset_bytes) {
    const std::size_t room = std::min<std::uint64_t>(out.size(), offset_bytes - behind_offset_bytes_);
    // iconv converts all that it is given before it finds that there is no room, so it is given little.
    const std::size_t given = std::min(ahead_at_ - behind_at_, (room + 1) * character_max_bytes);
    std::string_view bytes = std::string_view{kept_}.substr(behind_at_, given);
    const bool last = ended_ && behind_at_ + given == kept_.size();
    behind_offset_bytes_ += behind_.convert(bytes, {out.data(), room}, last).size();
    if (bytes.size() == given) break;
    behind_at_ += given - bytes.size();
  }
  return kept_offset_bytes_ + behind_at_;
}

}  // namespace waybill::edi
