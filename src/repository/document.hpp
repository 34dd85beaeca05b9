#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "repository/content.hpp"
#include "syntax/json/json.hpp"

namespace waybill::repository {

enum class Kind {
  payload,          // All that a partner sent in one go.
  transaction,      // One transaction set, message or XML document in a payload.
  acknowledgement,  // Our answer to a payload.
  reply,            // An application's answer to a transaction.
};

enum class State {
  // A payload.
  incomplete,  // Its upload broke off. It is kept, and never read.
  received,
  accepted,
  partly_accepted,
  // A payload or a transaction.
  rejected,
  // A transaction.
  held,       // Accepted, and kept from its queue by a failure of ours.
  discarded,  // Held, and then given up by an operator.
  queued,
  taken,
  noted,  // A partner's acknowledgement, which goes to no application.
  // An acknowledgement or a reply.
  waiting,
  collected,
};

[[nodiscard]] std::string_view name_of(Kind kind);
[[nodiscard]] std::string_view name_of(State state);

struct BusinessKey {
  std::string kind;
  std::string value;
};

/// What the repository knows of one document. What does not apply to its kind is empty or zero.
struct Document {
  std::string id;
  Kind kind = Kind::payload;
  State state = State::received;
  std::string at;  // When it came or was made, in ISO 8601.
  std::string partner;
  std::string parent;  // The payload that holds it, or the document that it answers.
  std::string type;
  bool test = false;
  /// A transaction has only a size here: its bytes are a range of its payload's.
  Content content;
  std::uint64_t offset_bytes = 0;

  std::string key;
  std::vector<BusinessKey> keys;
  std::string interchange_control_number;
  std::string group_control_number;
  std::string control_number;
  std::string queue;
  std::string reason;                 // Why it is incomplete, held, or rejected for a fault outside itself.
  std::string held_behind;            // The transaction with the same key that must go first.
  std::string possible_duplicate_of;  // The first that its partner sent as this message with this key.

  std::uint64_t accepted = 0;
  std::uint64_t rejected = 0;
  std::vector<std::string> acknowledgements;
  std::string diagnostics;  // A JSON array, or empty.
  std::uint64_t diagnostics_omitted = 0;
};

/// "<payload>.<ordinal>", so that it is the same however often the payload is read.
[[nodiscard]] std::string transaction_id(std::string_view payload, std::uint64_t ordinal);

/// The members of the document's JSON object, as it is stored and as auditors see it.
void write_members(json::Writer& out, const Document& document);
/// Those without the diagnostics, which can be long.
void write_summary(json::Writer& out, const Document& document);
/// The part of them that tells a payload's verdict.
void write_verdict(json::Writer& out, const Document& payload);

[[nodiscard]] std::string encode(const Document& document);
Result<Document> decode(std::string_view key, std::string_view record);

}  // namespace waybill::repository
