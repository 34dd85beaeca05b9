#pragma once

#include "sample.hpp"
#include "standards/catalog.hpp"
#include "support/expect.hpp"
#include "translator/translation.hpp"

namespace waybill::standards {

struct Outcome {
  std::string type;
  bool is_acknowledgement = false;
  std::vector<std::string> rules;
  std::string diagnostics;
  std::string ack;
};

/// Reads an interchange of one transaction, and shows that to `visit`.
inline Outcome read(std::string_view bytes, const translator::Options& options = {},
                    const std::function<void(const translator::Transaction&)>& visit = {}) {
  using testing::must;
  MemorySource source{bytes};
  const auto translation = must(translator::translate(source, options));
  Outcome outcome;
  while (const translator::Transaction* const transaction = must(translation->next())) {
    if (visit) visit(*transaction);
    outcome.type = transaction->type;
    outcome.is_acknowledgement = transaction->acknowledgement;
  }
  for (const document::Diagnostic& diagnostic : translation->verdict().diagnostics) {
    outcome.rules.emplace_back(diagnostic.rule);
    outcome.diagnostics += describe(diagnostic) + '\n';
  }
  const auto first_number = [](const translator::InterchangeId&) { return 1U; };
  for (const auto& ack : must(translation->acknowledge(first_number, testing::ManualClock{}.now()))) {
    outcome.ack += ack.bytes;
  }
  return outcome;
}

}  // namespace waybill::standards
