#include "translator/translation.hpp"

#include "standards/catalog.hpp"
#include "syntax/edi/charset.hpp"
#include "syntax/edi/text.hpp"
#include "translator/edi_translation.hpp"
#include "translator/xml_translation.hpp"
#include "translator/xml_types.hpp"

namespace waybill::translator {
namespace {

constexpr std::string_view byte_order_marks = "\xEF\xBB\xBF\xFE\xFF";
constexpr std::string_view declaration_in_ebcdic = "\x4C\x6F\xA7\x94";

/// Looks past byte order marks, white space, and the zero bytes that UTF-16 and UTF-32 put around ASCII.
Result<bool> is_xml(ByteSource& source) {
  std::string start;
  source.rewind();
  while (start.size() < declaration_in_ebcdic.size()) {
    const std::string_view piece = TRY(source.next());
    if (piece.empty()) break;
    for (const char byte : piece) {
      if (!edi::is_blank(byte) && byte_order_marks.find(byte) == std::string_view::npos) start += byte;
      if (start.size() == declaration_in_ebcdic.size()) break;
    }
  }
  source.rewind();
  return start.starts_with('<') || start == declaration_in_ebcdic;
}

}  // namespace

Result<std::unique_ptr<Translation>> translate(ByteSource& source, Options options) {
  if (TRY(is_xml(source))) return translate_xml(source, std::move(options));
  return translate_edi(source, std::move(options));
}

Result<> read_to_end(Translation& translation) {
  while (TRY(translation.next()) != nullptr) {
  }
  return {};
}

Result<std::optional<std::string>> built_in_subject(std::string_view type) {
  if (has_built_in_xml_schema(type)) return std::string{find_xml_type(type)->subject};
  if (!type.starts_with("x12/") && !type.starts_with("edifact/")) return std::nullopt;
  const standards::Type* const definition = TRY(standards::built_in_catalog().find(type));
  if (definition == nullptr) return std::nullopt;
  return std::string{definition->subject()};
}

Result<> check_charset(const std::string& name) {
  if (!name.empty()) TRY(edi::Converter::open(name));
  return {};
}

}  // namespace waybill::translator
