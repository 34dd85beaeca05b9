#pragma once

#include <pugixml.hpp>
#include <string>
#include <string_view>
#include <vector>

#include "document/diagnostic.hpp"

namespace waybill::xml {

namespace rule {
inline constexpr std::string_view encoding = "xml-encoding";
inline constexpr std::string_view syntax = "xml-syntax";
inline constexpr std::string_view entity = "xml-entity";
inline constexpr std::string_view limit = "xml-limit";
inline constexpr std::string_view element = "xml-element";
inline constexpr std::string_view attribute = "xml-attribute";
inline constexpr std::string_view value = "xml-value";
}  // namespace rule

/// The diagnostics of one document, each placed by line and path.
class Faults {
 public:
  static constexpr std::size_t count_max = 50;

  /// `text` is the document in UTF-8, and must outlive this.
  explicit Faults(const std::string& text) : text_{text} {}

  /// An error at the start of `node`. The reference lasts until the next is added.
  document::Diagnostic& add(std::string_view rule, pugi::xml_node node, std::string message);
  document::Diagnostic& add(std::string_view rule, std::size_t offset_bytes, std::string message);

  [[nodiscard]] bool has(pugi::xml_node node, std::string_view message) const;
  /// Whoever may find any number of faults stops once this is true.
  [[nodiscard]] bool full() const { return found_.size() >= count_max; }
  [[nodiscard]] bool any_error() const;
  /// In the order of their lines.
  [[nodiscard]] std::vector<document::Diagnostic> take();

  /// Where a line starts. The first is 1.
  [[nodiscard]] std::size_t offset_of_line(std::uint64_t line) const;

 private:
  [[nodiscard]] bool ends_line(std::size_t offset) const;

  const std::string& text_;
  std::vector<document::Diagnostic> found_;
};

}  // namespace waybill::xml
