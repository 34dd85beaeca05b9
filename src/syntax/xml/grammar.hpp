#pragma once

#include <memory>
#include <mutex>
#include <pugixml.hpp>
#include <string_view>
#include <vector>
#include <xercesc/framework/XMLGrammarPool.hpp>

#include "syntax/xml/faults.hpp"
#include "syntax/xml/shape.hpp"

namespace waybill::xml {

struct Parser;

/// A schema as Xerces has compiled it, with the parsers that use it. Thread-safe.
class Grammar {
 public:
  /// Checks only that a document is well-formed.
  static const Grammar& none();

  /// `pool` never changes again. It is null for no schema.
  explicit Grammar(std::unique_ptr<xercesc::XMLGrammarPool> pool);
  ~Grammar();

  [[nodiscard]] const Shapes& shapes() const { return shapes_; }

  /// `text` is UTF-8 with no DOCTYPE, and `parsed` is as much of it as pugixml could read.
  void check(std::string_view text, const pugi::xml_document& parsed, Faults& faults) const;

 private:
  [[nodiscard]] std::unique_ptr<Parser> borrow() const;

  std::unique_ptr<xercesc::XMLGrammarPool> pool_;
  Shapes shapes_;
  mutable std::mutex mutex_;
  mutable std::vector<std::unique_ptr<Parser>> idle_;
};

}  // namespace waybill::xml
