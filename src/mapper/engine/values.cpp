#include "mapper/engine/values.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/text.hpp"
#include "mapper/engine/arithmetic.hpp"
#include "mapper/language/signature.hpp"
#include "mapper/language/utf8.hpp"
#include "syntax/json/json.hpp"

namespace waybill::mapper {
namespace {

/// A division or a root that does not come out fills nearly all of a Decimal. As text it gets JSONata's 15
/// digits, and never fewer decimals than an amount needs.
Decimal without_endless_tail(Decimal number) {
  constexpr int exact_digits_max = 28;
  constexpr int shown_digits = 15;
  constexpr int shown_places_min = 6;
  const Decimal::Digits digits = number.digits();
  const int count = static_cast<int>(digits.digits.size());
  if (count <= exact_digits_max) return number;
  return number.rounded(std::max(shown_digits - count - digits.exponent, shown_places_min),
                        Decimal::Rounding::half_even);
}

std::string_view text_of_number(Value number, Machine& machine) {
  std::array<char, Decimal::text_max_bytes> text;
  const Decimal shown =
      has_mark(number, mark::endless) ? without_endless_tail(number.as_number()) : number.as_number();
  const char* const end = shown.write(text.data());
  return machine.string({text.data(), end}).as_string();
}

std::size_t mixed(std::size_t hash, std::size_t more) {
  return std::rotl(hash * 0x9E3779B97F4A7C15U, 29) + more;
}

}  // namespace

std::size_t MemberList::place(const Key& key) {
  const auto members = members_.span();
  std::size_t found = 0;
  if (members.size() <= Machine::scanned_members_max) {
    found = static_cast<std::size_t>(std::ranges::find(members, key, &Member::key) - members.begin());
  } else {
    constexpr std::size_t steps_per_hashing = 4;
    machine_.spend(steps_per_hashing);
    for (std::size_t at = places_.size(); at < members.size(); ++at)
      places_.emplace(members[at].key.name(), at);
    found = places_.try_emplace(key.name(), members.size()).first->second;
  }
  machine_.spend_on(key.name());
  if (found == members.size()) members_.add({key, {}});
  return found;
}

void MemberList::merge(Value object) {
  machine_.spend(object.members().size());
  for (const Member& member : object.members()) (*this)[member.key] = member.value;
}

Value MemberList::object() {
  const auto members = members_.span();
  const auto removed =
      std::ranges::remove_if(members, [](const Member& member) { return !member.value.exists(); });
  return Value::object(members.first(members.size() - removed.size()));
}

Value look_up(Value container, const Key& key, Machine& machine) {
  if (container.is(Kind::object)) return machine.member(container, key);
  if (!container.is(Kind::array)) return {};
  Sequence found{machine};
  for_each_leaf(container, machine, [&](Value item) { found.add_items(look_up(item, key, machine)); });
  return found.sequence();
}

bool is_truthy_compound(Value value, Machine& machine) {
  switch (value.kind()) {
    case Kind::number:
      return value.has_parts() ? value.as_parts().coefficient != 0 : value.as_number() != Decimal{};
    case Kind::string:
      return !value.as_string().empty();
    case Kind::object:
      return !value.members().empty();
    case Kind::array:
      return std::ranges::any_of(value.items(), [&](Value item) {
        machine.descend();
        return is_truthy(item, machine);
      });
    default:
      return false;
  }
}

bool deeply_equal(Value left, Value right, Machine& machine) {
  if (left.kind() != right.kind()) return false;
  const auto equal = [&](Value one, Value other) {
    machine.descend();
    return deeply_equal(one, other, machine);
  };
  switch (left.kind()) {
    case Kind::boolean:
      return left.as_boolean() == right.as_boolean();
    case Kind::number:
      return compare_numbers(left, right) == 0;
    case Kind::string:
      machine.spend_on(left.as_string());
      return left.as_string() == right.as_string();
    case Kind::array:
      return std::ranges::equal(left.items(), right.items(), equal);
    case Kind::object:
      return left.members().size() == right.members().size() &&
             std::ranges::all_of(left.members(), [&](const Member& member) {
               return equal(member.value, machine.member(right, member.key));
             });
    case Kind::function:
      return left.as_function() == right.as_function();
    default:
      return true;
  }
}

std::size_t deep_hash(Value value, Machine& machine) {
  machine.descend();
  std::size_t hash = static_cast<std::size_t>(value.kind());
  if (value.is(Kind::boolean)) return mixed(hash, value.as_boolean() ? 1 : 0);
  if (value.is(Kind::string)) {
    machine.spend_on(value.as_string());
    return std::hash<std::string_view>{}(value.as_string());
  }
  if (value.is(Kind::number)) {
    const Decimal::Digits digits = value.as_number().digits();
    return mixed(std::hash<std::string>{}(digits.digits), static_cast<std::size_t>(digits.exponent));
  }
  if (value.is(Kind::array)) {
    for (const Value item : value.items()) hash = mixed(hash, deep_hash(item, machine));
  } else if (value.is(Kind::object)) {
    // A sum, because the order of members does not count.
    for (const Member& member : value.members()) {
      hash += mixed(deep_hash(member.value, machine) ^ member.key.hash(), 0);
    }
  }
  return hash;
}

std::weak_ordering compare(Value left, Value right, Machine& machine) {
  if (left.is(Kind::number)) return compare_numbers(left, right);
  machine.spend_on(left.as_string());
  return left.as_string() <=> right.as_string();
}

std::string_view text_of(Value value, Machine& machine) {
  if (value.is(Kind::string)) return value.as_string();
  if (value.is(Kind::number)) return text_of_number(value, machine);
  if (!value.exists() || value.is(Kind::function)) return "";
  machine.check_printable(value);
  const std::string text = json::to_string(value);
  machine.spend_on(text);
  return machine.string(text).as_string();
}

std::string describe(Value value) {
  switch (value.kind()) {
    case Kind::absent:
      return "nothing";
    case Kind::boolean:
      return json::to_string(value);
    case Kind::number:
      return "the number " + json::to_string(value);
    case Kind::string:
      return "the string " + quoted(value.as_string());
    case Kind::array:
      return fmt::format("an array of {} item{}", value.items().size(), value.items().size() == 1 ? "" : "s");
    default:
      return Kinds{value.kind()}.describe();
  }
}

std::string quoted(std::string_view text) {
  constexpr std::size_t length_max = 40;
  const std::string_view shown = utf8::first(text, length_max);
  return printable(json::to_string(Value::string(shown))) + (shown.size() < text.size() ? "..." : "");
}

}  // namespace waybill::mapper
