#pragma once

#include <memory>
#include <string>
#include <vector>

namespace waybill::standards {
class Type;
}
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

/// Turns one rule into a recorded warning. waivers.hpp checks one when it is loaded.
struct Waiver {
  std::string rule;   // As diagnostics name it: "element-long".
  std::string place;  // A segment or an element: "N1", "PO104", "QTY01_2". Empty for anywhere.
  std::string reason;
};

/// A type that a partner may send.
struct AcceptedType {
  std::string name;                           // "x12/004010/850", "edifact/D96A/ORDERS", "xml/ubl/Invoice"
  std::shared_ptr<const xml::Schema> schema;  // XML only; null for the built-in schema.
  /// X12 and EDIFACT only: one with a guide laid over it, or another release's. Null for the catalog's.
  std::shared_ptr<const standards::Type> definition;
  std::vector<Waiver> waivers;  // For transactions of this type.
};

/// What is expected of one authenticated partner.
struct Profile {
  Identity sender;
  Identity receiver;
  bool xml_responses = false;       // Whether XML is answered, as EDI always is.
  std::vector<AcceptedType> types;  // Any other is rejected as unsupported. Acknowledgements need no entry.
  std::string charset;              // Goes before what a UNB declares. Empty means that, or else UTF-8.
  bool strict = false;              // What is irregular but unambiguous rejects, unless it is waived.
  std::vector<Waiver> waivers;      // For all its X12 and EDIFACT, envelopes too.
};

}  // namespace waybill::translator
