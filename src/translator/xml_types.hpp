// The types of XML document, and where each keeps its keys and names its parties.
#pragma once

#include <pugixml.hpp>
#include <span>
#include <string>
#include <string_view>

namespace waybill::translator {

/// A path is local names from the root, where `*` is any name. It may end in `@attribute`.
struct XmlType {
  std::string_view root;                  // In cXML, the element inside Request or Message.
  std::string_view subject = "document";  // What its number is a key of.
  /// The elements for the two parties. Empty where the type does not say which party sends it.
  std::string_view sender;
  std::string_view receiver;
  std::string_view number;  // Empty for the family's usual place.
  std::string_view schema;  // Among the built-in standards.
};

/// A place where a party's element gives an id. Those of the lowest rank that it has are the ones that count.
struct XmlIdPlace {
  int rank;
  std::string_view path;
};

/// What all the types of one standard have in common.
struct XmlFamily {
  std::string_view prefix;  // Of its types' names: "xml/ubl/".
  std::span<const XmlType> types;
  std::string_view number;
  std::string_view order_reference;
  std::string_view mode;     // Holds "test" in test traffic.
  std::string_view secrets;  // Passwords, which no map may see.
  std::span<const XmlIdPlace> ids;
};

struct XmlClassification {
  std::string name;  // "xml/ubl/Invoice"
  const XmlFamily* family;
  const XmlType* type;
};

/// A root of no known standard is "xml/other/<Root>", which has no keys and names no parties.
[[nodiscard]] XmlClassification classify(pugi::xml_node root);

/// Null if no document can have that name.
[[nodiscard]] const XmlType* find_xml_type(std::string_view name);

}  // namespace waybill::translator
