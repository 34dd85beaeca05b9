#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "document/diagnostic.hpp"
#include "support/files.hpp"
#include "syntax/json/json.hpp"
#include "syntax/xml/schema.hpp"
#include "translator/xml_translation.hpp"

namespace waybill::testing {

/// What translating one XML payload gave, kept beyond the translation.
struct XmlReading {
  bool accepted;
  bool test;
  std::string type;
  std::vector<std::string> keys;         // "order=4500012345"
  std::vector<std::string> diagnostics;  // As describe() gives them.
  std::string tree;                      // JSON; empty if it was rejected.
};

inline XmlReading read_xml(std::string_view bytes, translator::Options options = {}) {
  MemorySource source{bytes};
  options.trees = true;
  const auto translation = *translator::translate_xml(source, std::move(options));
  const translator::Transaction& transaction = **translation->next();
  XmlReading reading{.test = transaction.test, .type = std::string{transaction.type}};
  for (const auto& key : transaction.keys)
    reading.keys.push_back(std::string{key.kind} + "=" + std::string{key.value});
  if (transaction.sound) reading.tree = json::to_string(transaction.tree);
  if (*translation->next() != nullptr) panic("an XML payload gave a second transaction");
  reading.accepted = translation->verdict().accepted == 1 && translation->verdict().rejections.empty();
  for (const auto& diagnostic : translation->verdict().diagnostics)
    reading.diagnostics.push_back(describe(diagnostic));
  return reading;
}

inline std::string sample_invoice() { return read(project_path("samples/documents/invoice.xml")); }

/// The partner of the sample invoice. Without a schema it has the built-in one.
inline translator::Profile acme(std::string type = "xml/ubl/Invoice",
                                std::shared_ptr<const xml::Schema> schema = {}) {
  return {.sender = {.xml = {"5412345000013"}},
          .receiver = {.xml = {"4012345000016"}},
          .types = {{std::move(type), std::move(schema)}}};
}

inline std::string repeated(std::string_view text, std::size_t count) {
  std::string all;
  while (count-- > 0) all += text;
  return all;
}

}  // namespace waybill::testing
