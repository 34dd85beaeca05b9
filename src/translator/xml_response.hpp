// Our answers to XML documents: a UBL ApplicationResponse or a cXML Response.
#pragma once

#include <pugixml.hpp>
#include <string>

#include "translator/translation.hpp"
#include "translator/xml_types.hpp"

namespace waybill::translator {

/// A document that has been read to its end.
struct XmlAnswered {
  pugi::xml_node root;
  const XmlClassification& kind;
  const Transaction& transaction;
  const Profile& profile;
};

/// Nothing for a document of no known standard, or for one that is itself a response.
[[nodiscard]] std::vector<Acknowledgement> respond(const XmlAnswered& answered, Time now);

}  // namespace waybill::translator
