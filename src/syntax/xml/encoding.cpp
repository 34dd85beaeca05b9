#include "syntax/xml/encoding.hpp"

#include <fmt/core.h>
#include <iconv.h>
#include <simdjson.h>
#include <strings.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <optional>

#include "syntax/xml/nodes.hpp"

namespace waybill::xml {
namespace {

using namespace std::string_view_literals;

struct Signature {
  std::string_view bytes;
  std::string_view encoding;
};

// XML 1.0, appendix F: first bytes that settle the encoding.
constexpr std::array signatures{
    Signature{"\xEF\xBB\xBF", "UTF-8"},      Signature{"\0\0\xFE\xFF"sv, "UTF-32BE"},
    Signature{"\xFF\xFE\0\0"sv, "UTF-32LE"}, Signature{"\xFE\xFF", "UTF-16BE"},
    Signature{"\xFF\xFE", "UTF-16LE"},       Signature{"\0\0\0<"sv, "UTF-32BE"},
    Signature{"<\0\0\0"sv, "UTF-32LE"},      Signature{"\0<"sv, "UTF-16BE"},
    Signature{"<\0"sv, "UTF-16LE"},
};
constexpr std::string_view ebcdic_signature = "\x4C\x6F\xA7\x94";
constexpr std::size_t declaration_max_bytes = 1024;

struct Conversion {
  std::string text;
  std::size_t taken_bytes = 0;  // Fewer than were given if the next is not valid.
};

/// Empty if the encoding is unknown.
std::optional<Conversion> convert(std::string_view bytes, std::string_view encoding) {
  // After a slash iconv takes options, such as to drop what it cannot read.
  if (encoding.find('/') != std::string_view::npos) return std::nullopt;
  iconv_t converter = ::iconv_open("UTF-8", std::string{encoding}.c_str());
  if (reinterpret_cast<std::intptr_t>(converter) == -1) return std::nullopt;
  Conversion done;
  std::array<char, 16 * 1024> buffer;
  char* in = const_cast<char*>(bytes.data());
  std::size_t in_left = bytes.size();
  for (bool more = true; more;) {
    char* out = buffer.data();
    std::size_t out_left = buffer.size();
    more =
        ::iconv(converter, &in, &in_left, &out, &out_left) == static_cast<std::size_t>(-1) && errno == E2BIG;
    done.text.append(buffer.data(), out);
  }
  ::iconv_close(converter);
  done.taken_bytes = bytes.size() - in_left;
  return done;
}

/// The encoding in the declaration at the start of `head`; empty if there is none.
std::string declared_in(std::string_view head) {
  head = trimmed(head);
  if (!head.starts_with("<?xml")) return {};
  const std::string_view declaration = head.substr(0, head.find("?>") + 2);
  pugi::xml_document parsed;
  parsed.load_buffer(declaration.data(), declaration.size(), pugi::parse_declaration, pugi::encoding_utf8);
  const std::string_view name = parsed.first_child().attribute("encoding").value();
  return std::string{is_utf8(name) ? name : "?"};
}

/// The encoding that the document gives for itself; empty if it gives none.
std::string own_encoding(std::string_view bytes) {
  for (const Signature& signature : signatures) {
    if (bytes.starts_with(signature.bytes)) return std::string{signature.encoding};
  }
  const std::string_view head = bytes.substr(0, declaration_max_bytes);
  if (!head.starts_with(ebcdic_signature)) return declared_in(head);
  return declared_in(convert(head, "IBM037").value_or(Conversion{}).text);
}

Error refuse(std::string& bytes, std::string message) {
  bytes.clear();
  return {ErrorKind::invalid, std::move(message)};
}

}  // namespace

bool is_utf8(std::string_view text) { return simdjson::validate_utf8(text); }

Result<void> convert_to_utf8(std::string& bytes, std::string_view charset) {
  const std::string own = own_encoding(bytes);
  const std::string encoding = !own.empty() ? own : std::string{charset.empty() ? "UTF-8" : charset};
  if (::strcasecmp(encoding.c_str(), "UTF-8") == 0 && is_utf8(bytes)) return {};

  auto converted = convert(bytes, encoding);
  if (!converted) return refuse(bytes, fmt::format("the encoding {} is not known", in_quotes(encoding)));
  if (!own.empty() && bytes.starts_with('<') && !converted->text.starts_with('<')) {
    return refuse(bytes, fmt::format("the document declares the encoding {}, but is not written in it", own));
  }
  std::swap(bytes, converted->text);
  const std::string& original = converted->text;
  if (converted->taken_bytes == original.size()) return {};
  return Error{ErrorKind::invalid,
               fmt::format("byte 0x{:02X} is not {}, {}",
                           static_cast<unsigned char>(original[converted->taken_bytes]), encoding,
                           own.empty() ? "and the document declares no encoding; declare it, or set `charset`"
                                       : "the encoding that the document declares")};
}

}  // namespace waybill::xml
