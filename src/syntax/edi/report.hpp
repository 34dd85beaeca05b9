// What became of every interchange, group and transaction of a payload: all that acknowledgements need.
#pragma once

#include <array>
#include <cstdint>
#include <deque>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "syntax/edi/findings.hpp"
#include "syntax/edi/segment.hpp"

namespace waybill::edi {

class Dialect;

/// The values of a transaction's header that tell its type: ST01 and ST03, or the components of UNH02.
using Identifier = std::array<std::string_view, 5>;

/// What many transactions of a payload share.
struct Kind {
  std::array<std::string, 5> identifier;
  std::string type;  // "x12/004010/850"
  bool acknowledgement = false;
};

/// Small, because a payload can have millions.
struct TransactionReport {
  std::array<char, 14> number_text{};  // No sound control number is longer.
  std::uint8_t number_size = 0;
  std::optional<Rule> first_fault;
  bool waived = false;  // It has a fault that does not reject it.
  std::uint16_t kind = 0;

  [[nodiscard]] std::string_view control_number() const { return {number_text.data(), number_size}; }
};

struct GroupReport {
  SegmentBuffer header;   // Empty for transactions that stand in no group.
  std::size_t first = 0;  // Its range of Report::transactions.
  std::size_t count = 0;
  std::size_t sound_count = 0;
  std::size_t acknowledgement_count = 0;
  std::size_t waived_count = 0;  // Of its transactions with waived faults.
  std::optional<std::uint64_t> stated_count;
  std::vector<Fault> faults;  // Any of these rejects all that is in it.
  std::vector<Fault> waived;
};

struct Party {
  std::string id;
  std::string qualifier;
};

struct InterchangeHeader {
  SegmentBuffer segment;
  Party sender;
  Party receiver;
  std::string control_number;
  bool test = false;
};

struct InterchangeReport {
  const Dialect* dialect = nullptr;
  InterchangeHeader header;
  std::vector<GroupReport> groups;
  std::vector<Fault> faults;  // Any of these rejects all that is in it.
  std::vector<Fault> waived;
  bool holds_ta1 = false;
};

struct Report {
  std::deque<InterchangeReport> interchanges;
  std::deque<TransactionReport> transactions;
  std::deque<Kind> kinds;
  std::map<std::size_t, std::vector<Fault>>
      faults;  // By transaction, for the first so many; waived ones too.

  /// Past those, a transaction has only the rule of its first fault.
  [[nodiscard]] std::vector<Fault> faults_of(std::size_t transaction) const {
    if (const auto found = faults.find(transaction); found != faults.end()) return found->second;
    const std::optional<Rule> rule = transactions[transaction].first_fault;
    return rule ? std::vector{Fault{*rule}} : std::vector<Fault>{};
  }
};

}  // namespace waybill::edi
