// The translation of an XML payload: one document, which is one transaction.
#pragma once

#include <memory>
#include <string_view>

#include "translator/translation.hpp"

namespace waybill::translator {

/// Reads `source` from its start. It must outlive the translation.
Result<std::unique_ptr<Translation>> translate_xml(ByteSource& source, Options options);

/// Whether a document can have this type, such as "xml/ubl/Invoice".
[[nodiscard]] bool is_xml_type(std::string_view name);

/// Whether documents of this type are checked against a schema even when AcceptedType::schema is null.
[[nodiscard]] bool has_built_in_xml_schema(std::string_view name);

}  // namespace waybill::translator
