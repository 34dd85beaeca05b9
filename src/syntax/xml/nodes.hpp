// Names, namespaces and text in a pugixml document, which itself knows nothing of namespaces.
#pragma once

#include <pugixml.hpp>
#include <string>
#include <string_view>
#include <vector>

#include "base/text.hpp"

namespace waybill::xml {

inline constexpr std::string_view whitespace = " \t\r\n";

/// At most `size_max_bytes` of `text`, cut between characters.
[[nodiscard]] std::string_view cut_short(std::string_view text, std::size_t size_max_bytes);

/// `text` in double quotes, cut short to suit a message.
[[nodiscard]] std::string in_quotes(std::string_view text);

/// "ID" for both "cbc:ID" and "ID".
[[nodiscard]] inline std::string_view local_name(std::string_view name) {
  return name.substr(name.find(':') + 1);
}

/// The namespace that a name such as "cbc:ID" has within `element`; empty if it has none.
[[nodiscard]] std::string_view namespace_of(pugi::xml_node element, std::string_view name);

[[nodiscard]] inline bool is_namespace_declaration(std::string_view attribute) {
  return attribute == "xmlns" || attribute.starts_with("xmlns:");
}

/// Whether this attribute of `element` is xsi:`wanted`, whatever its prefix.
[[nodiscard]] bool is_schema_attribute(pugi::xml_node element, std::string_view attribute,
                                       std::string_view wanted);

[[nodiscard]] inline bool is_element(pugi::xml_node node) { return node.type() == pugi::node_element; }

/// The first element among `node` and the siblings after it; null if there is none.
[[nodiscard]] inline pugi::xml_node element_from(pugi::xml_node node) {
  while (!node.empty() && !is_element(node)) node = node.next_sibling();
  return node;
}
[[nodiscard]] inline pugi::xml_node first_element(pugi::xml_node parent) {
  return element_from(parent.first_child());
}
[[nodiscard]] inline pugi::xml_node next_element(pugi::xml_node element) {
  return element_from(element.next_sibling());
}

/// The element's own text, whole even if comments or CDATA sections break it up.
[[nodiscard]] std::string text_of(pugi::xml_node element);

/// The elements at a path of local names below `from`, such as "Party/EndpointID".
/// `*` is any name, and `**` any number of levels. The empty path finds nothing.
[[nodiscard]] std::vector<pugi::xml_node> select(pugi::xml_node from, std::string_view path);

/// The trimmed texts at such a path, which may end in `@attribute`. Empty ones are left out.
[[nodiscard]] std::vector<std::string> values_at(pugi::xml_node from, std::string_view path);

/// "/Invoice/InvoiceLine[2]/ID". A step has a position if it has namesakes.
[[nodiscard]] std::string path_of(pugi::xml_node element);

}  // namespace waybill::xml
