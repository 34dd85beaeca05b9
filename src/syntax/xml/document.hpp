#pragma once

#include <pugixml.hpp>
#include <string>
#include <string_view>

#include "base/byte_source.hpp"
#include "document/value.hpp"
#include "syntax/xml/faults.hpp"
#include "syntax/xml/schema.hpp"

namespace waybill::xml {

/// One XML document, held in memory. Nothing that it says makes us open a file or a connection.
class Document {
 public:
  Document() = default;
  Document(const Document&) = delete;
  Document& operator=(const Document&) = delete;

  /// Reads the rest of `source`, once. `charset` is for a document that names no encoding.
  /// What is wrong with the document goes to faults(); an error means that the source failed.
  Result<void> read(ByteSource& source, std::string_view charset);

  /// As sent; zero if that is past the limit.
  [[nodiscard]] std::size_t size_bytes() const { return size_bytes_; }
  /// Null if reading did not get that far. After a fault it holds what came before it.
  [[nodiscard]] pugi::xml_node root() const { return parsed_.document_element(); }
  [[nodiscard]] Faults& faults() { return faults_; }

  // These two are only for a document that was read without a fault.

  /// Checks all the rules of XML, of which reading checks only some, and those of `schema` if there is one.
  void check(const Schema* schema);
  /// The tree that maps read. It views this document and `arena`.
  [[nodiscard]] document::Value tree(const Schema* schema, document::Arena& arena) const;

 private:
  void parse();
  void blank_prolog();
  void blank(std::size_t from, std::size_t to);

  std::string text_;
  std::size_t size_bytes_ = 0;
  pugi::xml_document parsed_;
  Faults faults_{text_};
};

}  // namespace waybill::xml
