#pragma once

#include <map>
#include <string>
#include <vector>

#include "standards/catalog.hpp"
#include "syntax/edi/dialect.hpp"
#include "translator/translation.hpp"

namespace waybill::translator {

/// Those that name a rule which can be waived. They view `written`.
void add_waivers(const std::vector<Waiver>& written, std::vector<edi::Waiver>& waivers);

/// The types met in one payload, each looked up and held against the partner's profile once.
class Kinds {
 public:
  struct Entry {
    const edi::Kind* kind = nullptr;
    std::uint16_t index = 0;                      // In the report's kinds.
    const standards::Type* definition = nullptr;  // Null if there is none, or only envelopes are checked.
    std::string refusal;                          // Why it is unsupported, if it is.
    bool warning_due = false;                     // That it has no definition.
    std::vector<edi::Waiver> waivers;             // The partner's, and this type's.
  };

  Kinds(const Options& options, const standards::Catalog& catalog, std::deque<edi::Kind>& kinds)
      : options_{options}, catalog_{catalog}, kinds_{kinds} {}

  /// The kind of the transaction that `header` begins, in the interchange's last group.
  Result<Entry*> find(const edi::InterchangeReport& interchange, const edi::Segment& header);

 private:
  [[nodiscard]] const AcceptedType* listed(std::string_view name) const;
  Result<std::string> choose(const std::vector<std::string>& names) const;
  Result<Entry> make(edi::Kind kind);

  const Options& options_;
  const standards::Catalog& catalog_;
  std::deque<edi::Kind>& kinds_;
  std::map<std::vector<std::string>, Entry> entries_;
  Entry* last_ = nullptr;
};

}  // namespace waybill::translator
