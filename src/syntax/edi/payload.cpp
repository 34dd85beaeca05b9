#include "syntax/edi/payload.hpp"

#include <fmt/core.h>
#include <strings.h>

#include "base/text.hpp"

namespace waybill::edi {
namespace {

/// The character set that a byte order mark names, or empty.
Result<std::string> read_mark(ByteSource& source) {
  source.rewind();
  Window window{source};
  const std::string start{window.peek(3)};
  if (window.failure()) return *window.failure();
  source.rewind();
  return start == utf8_bom               ? "UTF-8"
         : start.starts_with("\xFF\xFE") ? "UTF-16LE"
         : start.starts_with("\xFE\xFF") ? "UTF-16BE"
                                         : "";
}

bool names_utf8(const std::string& name) {
  return ::strcasecmp(name.c_str(), "UTF-8") == 0 || ::strcasecmp(name.c_str(), "UTF8") == 0;
}

}  // namespace

Result<Payload> open_payload(ByteSource& source, const std::string& charset_setting) {
  const std::string marked = TRY(read_mark(source));
  const std::string& name = marked.empty() ? charset_setting : marked;
  if (name.empty()) return Payload{Window{source}, std::nullopt};

  const std::string claim =
      fmt::format("{}, which the {} names", name, marked.empty() ? "charset setting" : "byte order mark");
  if (names_utf8(name)) return Payload{Window{source}, Charset{"UTF-8", claim}};
  if (TRY(Converter::open(name)).extends_ascii()) return Payload{Window{source}, Charset{name, claim}};
  Converter ahead = TRY(Converter::open(name));
  Converter behind = TRY(Converter::open(name));
  return Payload{Window{std::make_unique<Transcoder>(source, std::move(ahead), std::move(behind))},
                 Charset{"UTF-8", claim}};
}

}  // namespace waybill::edi
