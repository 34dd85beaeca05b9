// Functions that search text for a string, a regular expression, or a map's own matcher.
#include <fmt/core.h>

#include "mapper/engine/arithmetic.hpp"
#include "mapper/engine/regex.hpp"
#include "mapper/language/utf8.hpp"
#include "mapper/library/library.hpp"

namespace waybill::mapper {
namespace {

/// The matches of a pattern in a text, from left to right.
class Matches {
 public:
  Matches(std::string_view text, Value pattern, Machine& machine)
      : text_{text}, pattern_{pattern}, machine_{machine} {}

  /// Null after the last.
  const Match* next() {
    machine_.spend(1);
    skipped_from_ = last_ ? last_->end_bytes : 0;
    if (pattern_.is(Kind::string)) {
      last_ = find_string();
    } else if (const auto* regex = dynamic_cast<const Regex*>(&function_of(pattern_))) {
      last_ = regex->find(text_, last_, machine_);
    } else {
      last_ = ask_matcher();
    }
    return last_ ? &*last_ : nullptr;
  }

  /// The text between the last match and the one before it.
  [[nodiscard]] std::string_view skipped() const {
    return text_.substr(skipped_from_, last_->start_bytes - skipped_from_);
  }
  /// The text after every match that next() has given.
  [[nodiscard]] std::string_view rest() const {
    return text_.substr(last_ ? last_->end_bytes : skipped_from_);
  }

  /// The last match as `$match` gives it; a replacing function also gets `start` and `end`.
  /// To be called for every match or for none.
  Value as_object(bool with_bounds) {
    const std::size_t start = characters_before_ + utf8::length(skipped());
    const std::size_t end =
        start + utf8::length(text_.substr(last_->start_bytes, last_->end_bytes - last_->start_bytes));
    characters_before_ = end;
    const std::array members{Member{Key{"match"}, last_->text}, Member{Key{"index"}, count_value(start)},
                             Member{Key{"groups"}, last_->groups}, Member{Key{"start"}, count_value(start)},
                             Member{Key{"end"}, count_value(end)}};
    return Value::object(machine_.copy<Member>(std::span{members}.first(with_bounds ? 5 : 3)));
  }

 private:
  [[nodiscard]] std::optional<Match> find_string() const {
    const std::size_t found = find_text(rest(), pattern_.as_string(), machine_);
    if (found == std::string_view::npos) return std::nullopt;
    const std::size_t start = skipped_from_ + found;
    return Match{start, start + pattern_.as_string().size(), pattern_, Value::array({})};
  }

  std::optional<Match> ask_matcher() {
    if (last_ && !next_.is(Kind::function)) return std::nullopt;
    const Value answer = last_ ? apply(next_, {}, machine_) : offer(pattern_, machine_, Value::string(text_));
    if (!answer.exists()) return std::nullopt;
    next_ = answer["next"];
    if (!answer["start"].is(Kind::number) || !answer["end"].is(Kind::number) ||
        !answer["match"].is(Kind::string) || !answer["groups"].is(Kind::array)) {
      fail(
          "T1010",
          "a function that stands for a pattern must give an object with match, start, end, groups and next");
    }
    const std::size_t start = std::max(offset_of(answer["start"]), skipped_from_);
    return Match{start, std::max(offset_of(answer["end"]), start), answer["match"], answer["groups"]};
  }

  [[nodiscard]] std::size_t offset_of(Value index) const {
    const std::string_view before = utf8::first(text_, static_cast<std::size_t>(whole_number(index)));
    machine_.spend_on(before);
    return before.size();
  }

  std::string_view text_;
  Value pattern_;
  Machine& machine_;
  std::optional<Match> last_;
  std::size_t skipped_from_ = 0;
  std::size_t characters_before_ = 0;
  Value next_;
};

std::size_t limit_of(Value limit, std::string_view code) {
  if (!limit.exists()) return SIZE_MAX;
  const std::int64_t count = whole_number(limit, Decimal::Rounding::down);
  if (count < 0) fail(code, fmt::format("the limit cannot be negative, but it is {}", describe(limit)));
  return static_cast<std::size_t>(count);
}

Value contains(const Call& call) {
  if (!call[1].exists()) return {};
  return Value::boolean(Matches{call[0].as_string(), call[1], call.machine}.next() != nullptr);
}

Value match(const Call& call) {
  const std::size_t limit = limit_of(call[2], "D3040");
  Matches matches{call[0].as_string(), call[1], call.machine};
  Sequence found{call.machine};
  while (found.size() < limit && matches.next() != nullptr) found.add(matches.as_object(false));
  return found.sequence();
}

Value split(const Call& call) {
  const std::size_t limit = limit_of(call[2], "D3020");
  std::string_view text = call[0].as_string();
  Sequence parts{call.machine};
  if (call[1].is(Kind::string) && call[1].as_string().empty()) {
    while (parts.size() < limit && !text.empty()) {
      const std::string_view before = text;
      utf8::take(text);
      parts.add(Value::string({before.begin(), text.begin()}));
    }
    return parts.array();
  }
  Matches matches{text, call[1], call.machine};
  while (call[1].exists() && parts.size() < limit && matches.next() != nullptr)
    parts.add(Value::string(matches.skipped()));
  if (parts.size() < limit) parts.add(Value::string(matches.rest()));
  return parts.array();
}

/// Takes the number after a `$`: two digits if there is such a group, and otherwise one.
std::optional<std::size_t> take_group_number(std::string_view& text, std::size_t group_count) {
  const auto digit = [&](std::size_t at) {
    return at < text.size() ? static_cast<std::size_t>(text[at] - '0') : 10;
  };
  if (digit(0) > 9) return std::nullopt;
  const bool two = digit(0) != 0 && digit(1) <= 9 && digit(0) * 10 + digit(1) <= group_count;
  const std::size_t number = two ? digit(0) * 10 + digit(1) : digit(0);
  text.remove_prefix(two ? 2 : 1);
  return number;
}

/// Adds `replacement`, in which `$0` is the match, `$1` its first group, and `$$` a dollar sign.
void add_expanded(std::string_view replacement, const Match& match, List<char>& out) {
  const auto groups = match.groups.items();
  for (std::size_t dollar = 0; (dollar = replacement.find('$')) != std::string_view::npos;) {
    out.add_all(replacement.substr(0, dollar));
    replacement.remove_prefix(dollar + 1);
    if (const auto number = take_group_number(replacement, groups.size())) {
      const Value part = *number == 0 ? match.text : *number <= groups.size() ? groups[*number - 1] : Value{};
      if (part.is(Kind::string)) out.add_all(part.as_string());
    } else {
      out.add('$');
      if (replacement.starts_with('$')) replacement.remove_prefix(1);
    }
  }
  out.add_all(replacement);
}

Value replace(const Call& call) {
  const Value pattern = call[1];
  if (!pattern.exists() || (pattern.is(Kind::string) && pattern.as_string().empty())) {
    fail("D3010", "$replace cannot look for an empty string");
  }
  const std::size_t limit = limit_of(call[3], "D3011");
  Matches matches{call[0].as_string(), pattern, call.machine};
  List<char> out{call.machine, call[0].as_string().size()};
  const Match* found = nullptr;
  for (std::size_t count = 0; count < limit && (found = matches.next()) != nullptr; ++count) {
    out.add_all(matches.skipped());
    const bool is_computed = call[2].is(Kind::function);
    const Value replacement = is_computed ? offer(call[2], call.machine, matches.as_object(true)) : call[2];
    if (!replacement.is(Kind::string))
      fail("D3012", "a replacement must be a string, not " + describe(replacement));
    call.machine.spend_on(replacement.as_string());
    if (is_computed || pattern.is(Kind::string)) {
      out.add_all(replacement.as_string());
    } else {
      add_expanded(replacement.as_string(), *found, out);
    }
  }
  out.add_all(matches.rest());
  return Value::string({out.span().data(), out.size()});
}

constexpr std::array functions = std::to_array<BuiltinDefinition>({
    {"contains", "s-(sf)", contains},
    {"match", "s-fn?", match},
    {"split", "s-(sf)n?", split},
    {"replace", "s-(sf)(sf)n?", replace, BuiltinDefinition::impure},
});

}  // namespace

Library pattern_functions() { return functions; }

}  // namespace waybill::mapper
