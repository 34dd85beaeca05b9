#pragma once

#include <memory>
#include <string>
#include <vector>

namespace waybill::xml {
class Schema;
}

namespace waybill::translator {

/// An interchange id with its qualifier: NORTHWIND and ZZ, or 4012345000016 and 14.
struct PartyId {
  std::string id;
  std::string qualifier;
  bool operator==(const PartyId&) const = default;
};

/// The names by which one party is known in each syntax.
struct Identity {
  std::vector<PartyId> x12;
  std::vector<PartyId> edifact;
  std::vector<std::string> xml;
};

/// A type that a partner may send.
struct AcceptedType {
  std::string name;                           // "x12/004010/850", "edifact/D96A/ORDERS", "xml/ubl/Invoice"
  std::shared_ptr<const xml::Schema> schema;  // XML only; null for the built-in schema.
};

/// What is expected of one authenticated partner.
struct Profile {
  Identity sender;
  Identity receiver;
  bool xml_responses = false;       // Whether XML is answered, as EDI always is.
  std::vector<AcceptedType> types;  // Any other is rejected as unsupported. Acknowledgements need no entry.
  std::string charset;              // Goes before what a UNB declares. Empty means that, or else UTF-8.
};

}  // namespace waybill::translator
