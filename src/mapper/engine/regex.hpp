#pragma once

#include <memory>

#include "mapper/engine/function.hpp"

struct pcre2_real_code_8;

namespace waybill::mapper {

struct Match {
  std::size_t start_bytes, end_bytes;
  Value text;
  Value groups;  // An array. A group that took no part is null.
};

/// A regular expression. Called with a string, it gives its first match, as JSONata's matchers do.
class Regex final : public Function {
 public:
  /// `literal` is `pattern/flags`. Throws a Failure if it is malformed.
  explicit Regex(std::string_view literal);

  /// The first match, or the one after `previous`. The work counts against the machine's steps.
  [[nodiscard]] std::optional<Match> find(std::string_view text, const std::optional<Match>& previous,
                                          Machine& machine) const;

  Value call(Call& call) const override;

 private:
  std::shared_ptr<const pcre2_real_code_8> code_;
};

}  // namespace waybill::mapper
