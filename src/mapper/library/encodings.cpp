// Base64 and percent-encoding. The bytes are always those of UTF-8.
#include <openssl/evp.h>

#include <charconv>

#include "base/text.hpp"
#include "mapper/language/utf8.hpp"
#include "mapper/library/library.hpp"

namespace waybill::mapper {
namespace {

// From RFC 2396, which JSONata follows through ECMAScript.
constexpr std::string_view url_marks = "-_.!~*'()";
constexpr std::string_view url_delimiters = ";/?:@&=+$,#";

const unsigned char* bytes_of(std::string_view text) {
  return reinterpret_cast<const unsigned char*>(text.data());
}

/// The text to encode or decode. OpenSSL counts in an int.
std::string_view subject(const Call& call) {
  constexpr std::size_t subject_max_bytes = 1 << 30;
  const std::string_view text = call[0].as_string();
  if (text.size() > subject_max_bytes) fail(Failure::too_big, "the text is too long to encode or decode");
  call.machine.spend_on(text);
  return text;
}

Value decoded_text(std::string_view bytes, const Call& call) {
  if (utf8::valid_bytes(bytes) < bytes.size())
    fail("D3140", quoted(call[0].as_string()) + " does not decode to UTF-8 text");
  return Value::string(bytes);
}

Value base64_encode(const Call& call) { return call.machine.string(to_base64(subject(call))); }

Value base64_decode(const Call& call) {
  std::string text{subject(call)};
  std::erase_if(
      text, [](char letter) { return letter == ' ' || letter == '\t' || letter == '\r' || letter == '\n'; });
  text.erase(text.find_last_not_of('=') + 1);
  const std::size_t size = text.size() * 3 / 4;
  const bool is_malformed = text.size() % 4 == 1 || text.find('=') != std::string::npos;
  text.append((4 - text.size() % 4) % 4, '=');
  auto* const out = call.machine.allocate<unsigned char>(text.size());
  if (is_malformed ||
      EVP_DecodeBlock(out, bytes_of(text), static_cast<int>(text.size())) < static_cast<int>(size)) {
    fail("D3140", quoted(call[0].as_string()) + " is not base64");
  }
  return decoded_text({reinterpret_cast<const char*>(out), size}, call);
}

template <bool whole_url>
Value url_encode(const Call& call) {
  constexpr std::string_view hex = "0123456789ABCDEF";
  const std::string_view text = subject(call);
  List<char> out{call.machine, text.size()};
  for (const char letter : text) {
    const auto byte = static_cast<unsigned char>(letter);
    if ((byte < 0x80 && std::isalnum(byte) != 0) || is_one_of(letter, url_marks) ||
        (whole_url && is_one_of(letter, url_delimiters))) {
      out.add(letter);
    } else {
      out.add_all(std::array{'%', hex[byte >> 4], hex[byte & 15]});
    }
  }
  return Value::string({out.span().data(), out.size()});
}

template <bool whole_url>
Value url_decode(const Call& call) {
  const std::string_view text = subject(call);
  List<char> out{call.machine, text.size()};
  for (std::size_t at = 0; at < text.size(); ++at) {
    unsigned char byte = 0;
    if (text[at] == '%') {
      const std::string_view digits = text.substr(at + 1, 2);
      if (digits.size() < 2 || std::from_chars(digits.begin(), digits.end(), byte, 16).ptr != digits.end()) {
        fail("D3140", quoted(text) + " has a % without two hexadecimal digits");
      }
    }
    const bool decodes =
        text[at] == '%' && !(whole_url && is_one_of(static_cast<char>(byte), url_delimiters));
    out.add(decodes ? static_cast<char>(byte) : text[at]);
    if (decodes) at += 2;
  }
  return decoded_text({out.span().data(), out.size()}, call);
}

constexpr std::array functions = std::to_array<BuiltinDefinition>({
    {"base64encode", "s-", base64_encode},
    {"base64decode", "s-", base64_decode},
    {"encodeUrl", "s-", url_encode<true>},
    {"encodeUrlComponent", "s-", url_encode<false>},
    {"decodeUrl", "s-", url_decode<true>},
    {"decodeUrlComponent", "s-", url_decode<false>},
});

}  // namespace

Library encoding_functions() { return functions; }

}  // namespace waybill::mapper
