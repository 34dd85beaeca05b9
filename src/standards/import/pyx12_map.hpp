// The XML of pyx12's maps, and the dictionary that they imply. For the pyx12 importer's own use.
#pragma once

#include <pugixml.hpp>

#include "standards/import/importers.hpp"

namespace waybill::standards::import {

/// A map, dataele.xml or codes.xml. Its lines and texts are valid while it and its file are.
class Pyx12File {
 public:
  static Result<std::unique_ptr<Pyx12File>> parse(const SourceFile& file);

  [[nodiscard]] pugi::xml_node root() const { return document_.document_element(); }
  [[nodiscard]] SourceLine line(pugi::xml_node node) const { return line_at(node.offset_debug()); }
  /// The node's `max_use` or `repeat`, which is one if it has none.
  Result<std::uint32_t> repeats(pugi::xml_node node, const char* name) const;

 private:
  [[nodiscard]] SourceLine line_at(std::ptrdiff_t offset) const;

  std::string_view name_;
  std::vector<std::ptrdiff_t> line_ends_;
  pugi::xml_document document_;
};

/// A property, which the first form of map gives as a child and the second as an attribute.
[[nodiscard]] std::string_view property(pugi::xml_node node, const char* name);
/// The elements and composites of a segment, or the components of a composite.
[[nodiscard]] std::vector<pugi::xml_node> parts_of(pugi::xml_node node);
/// The codes that an element lists, with commas between them. Empty if one of them cannot be written.
[[nodiscard]] std::string codes_of(pugi::xml_node element);

/// Adds the elements of dataele.xml.
Result<> add_data_elements(const Pyx12File& file, Dictionary& dictionary);
/// Widens the segment's layout to hold this use of it. Nothing in a layout is required: each place says that.
Result<> add_segment(const Pyx12File& map, pugi::xml_node segment, Dictionary& dictionary);

}  // namespace waybill::standards::import
