#pragma once

#include <cstdint>
#include <deque>
#include <vector>

#include "syntax/edi/report.hpp"

namespace waybill::translator {

/// Finds a control number that a group uses twice. While they ascend, as they nearly always do, it keeps
/// nothing.
class NumberIndex {
 public:
  explicit NumberIndex(const std::deque<edi::TransactionReport>& transactions)
      : transactions_{transactions} {}

  /// Starts a group after the last transaction.
  void restart();
  /// Takes in the last transaction. False if an earlier one of the group has its number.
  bool add_last();

 private:
  bool insert(std::size_t index);

  const std::deque<edi::TransactionReport>& transactions_;
  std::size_t first_ = 0;
  std::vector<std::uint32_t> slots_;  // One more than an index of `transactions_`, or zero.
};

}  // namespace waybill::translator
